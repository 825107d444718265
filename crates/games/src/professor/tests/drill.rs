//! A chase in which a test places everybody, and steers the professors as a player would.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Match, Setup, Source};
use serde_json::{Value, json};

use crate::professor::Chase;
use crate::professor::mover::Mover;
use crate::professor::state::SEATS;

/// Cells of 2: a wall with a way round below, and a gap from y = 0 to 10 at x = 36 to 38.
pub const YARD: &str = "cell = 2
legend = { P = { kind = 'professor' }, S = { kind = 'student' } }
grid = '''
S.......#.........~.....
........#.........~.....
........#.........~.....
........#.........~.....
........#.........~.....
........................
.......................P
'''";

/// Students who stand wherever they are put.
pub const STILL: &str = "brain still for professor";

pub struct Drill {
    pub playing: Match<Chase>,
    /// As `--events` writes them.
    pub events: Vec<Value>,
}

pub fn student(index: u32) -> AgentId {
    AgentId(SEATS + index)
}

impl Drill {
    /// With the `classic` students, unless given a brain. Nobody enrols, and wanderers hardly move.
    pub fn new(settings: &str, brain: Option<&str>) -> Self {
        let mut setup = Setup::default();
        let settings = format!(
            "enrol_seconds=9999 speed_growth=0 stroll=0.05 student_speed=4.4 sight=10 question_range=2.2 {settings}"
        );
        setup.level = Some(Source::new("yard", YARD));
        setup.settings = settings.split_whitespace().map(Into::into).collect();
        if let Some(text) = brain {
            setup.brains.push(Source::new("test", text));
        }
        let mut playing = setup.start().unwrap();
        for seat in 0..SEATS {
            playing.set_piloted(AgentId(seat), true);
        }
        Self { playing, events: Vec::new() }
    }

    pub fn game(&mut self) -> &mut Chase {
        self.playing.game_mut()
    }

    pub fn professor(&mut self, seat: usize, at: Point) -> &mut Self {
        self.game().professors[seat].mover = Mover::standing(at);
        self.game().reindex();
        self
    }

    /// Places the students in order. They join the groups in turn.
    pub fn students(&mut self, places: &[Point]) -> &mut Self {
        let game = self.game();
        for (student, &at) in game.students.iter_mut().zip(places) {
            student.walker.place(&mut game.crowd, at, [1.0, 0.0]);
        }
        game.reindex();
        self
    }

    pub fn press(&mut self, heading: Point, jump: bool) -> &mut Self {
        let controls = json!({ "heading": heading, "held": 0, "pressed": u32::from(jump) });
        self.playing.control(AgentId(0), serde_json::from_value(controls).unwrap());
        self
    }

    pub fn play(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.playing.tick();
            self.events.extend(
                self.playing.world().happenings().iter().map(|event| serde_json::to_value(event).unwrap()),
            );
        }
        self
    }

    pub fn read(&self, kind: &str, field: &str) -> Vec<u64> {
        self.events
            .iter()
            .filter(|event| event["kind"] == kind)
            .map(|event| event[field].as_u64().unwrap())
            .collect()
    }

    /// The states that a student has entered, in order.
    pub fn story(&self, index: u32) -> String {
        let own =
            self.events.iter().filter(|event| event["kind"] == "state" && event["agent"] == student(index).0);
        own.map(|event| event["to"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }
}
