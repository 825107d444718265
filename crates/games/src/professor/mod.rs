//! Professor Please: professors run from students and their questions.

mod announcements;
mod campus;
mod commands;
mod events;
mod hash;
mod help;
mod landmarks;
mod markers;
mod mover;
mod observation;
mod rules;
mod settings;
mod staging;
mod state;
#[cfg(test)]
mod tests;
mod view;
mod vocabulary;

use hivestate_brain::{Message, ThingId};
use hivestate_level::{Level, LevelError};
use hivestate_nav::NavMesh;
use hivestate_sim::{
    AgentId, AgentOrders, Audience, Controls, Footprint, Game, GameInfo, Insight, Ladder, Lexicon, Percept,
    Placement, Refusal, Report, Role, Side, StateHasher, Ticks, Whereabouts,
};
use serde::Serialize;

use crate::{assignments, built_in, course, starters};
pub use commands::Command;
pub use events::ChaseEvent;
pub use observation::{ChaseObservation, Details};
pub use settings::ChaseSettings;
pub use state::Chase;
use state::{Who, who};

/// The places of the two sides in [`GameInfo::sides`].
const STUDENTS: usize = 0;
const PROFESSORS: usize = 1;

/// The page binds its keys to this.
const JUMP: u32 = 0;

impl Game for Chase {
    const INFO: GameInfo = GameInfo {
        title: "Professor Please",
        about: "Run from your students and their questions, alone or with friends.",
        sides: &[
            Side {
                name: "students",
                option: "mind",
                minds: &["classic", "study_group", "search_party", "stroller", "interceptor", "pincer"],
            },
            Side {
                name: "professors",
                option: "professor",
                minds: &["autopilot", "statue", "runner", "tutor"],
            },
        ],
        score_meanings: &["minus the seconds that the chase lasts", "the seconds that the chase lasts"],
        brains: built_in!(
            "brains",
            "brain",
            "classic",
            "study_group",
            "autopilot",
            "statue",
            "search_party",
            "stroller",
            "interceptor",
            "pincer",
            "runner",
            "tutor"
        ),
        levels: built_in!("levels", "level", "quad", "canals", "random"),
        presets: built_in!("presets", "toml", "office_hours"),
        ladders: &[
            Ladder::by_score("students", &["stroller", "interceptor", "search_party", "pincer"])
                .against("autopilot"),
            Ladder::by_score("professors", &["statue", "runner", "autopilot", "tutor"])
                .against("study_group")
                .under("office_hours"),
        ],
        markers: markers::KINDS,
        seats: state::SEATS,
        pilot_buttons: Some(&["Jump"]),
        rules_version: 1,
        notable_events: &["ping", "question", "fell", "lost"],
        routine_events: &["all_clear", "jumped"],
        starters: starters!(),
        course: course::PROFESSOR,
        assignment: assignments::PROFESSOR,
        has_own_look: true,
        ..GameInfo::new("professor")
    };

    type Settings = ChaseSettings;
    type Observation = ChaseObservation;
    type Command = Command;
    type Event = ChaseEvent;

    const ENDINGS: &[Command] = &[Command::Stop];

    const FURNISHES_IN_NEW: bool = true;

    fn lexicon() -> Lexicon<Self> {
        vocabulary::lexicon()
    }

    fn check(settings: &ChaseSettings) -> Result<(), String> {
        settings.check()
    }

    fn describe_rules(settings: &ChaseSettings) -> String {
        help::describe_rules(settings)
    }

    fn agent_radius(settings: &ChaseSettings) -> f32 {
        settings.radius
    }

    fn furnish(_: &ChaseSettings, level: &mut Level, mesh: &NavMesh) -> Result<(), LevelError> {
        markers::furnish(level, mesh)
    }

    fn new(settings: ChaseSettings, level: &Level, seed: u64) -> Result<Self, LevelError> {
        Self::set_up(settings, level, seed)
    }

    fn footprint(settings: &ChaseSettings) -> Footprint {
        let agents = (settings.max_students + Self::INFO.seats) as usize;
        let agent_bytes = 1400 + 100 * settings.attention as usize;
        Footprint::of_agents(agents, agent_bytes)
    }

    fn agents(&self) -> usize {
        self.professors.len() + self.students.len()
    }

    /// The professors are team 0, and each group of students is the team of its number.
    fn role(&self, agent: AgentId) -> Role {
        match who(agent) {
            Who::Professor(seat) => {
                let life = if self.professors[seat].is_present { Some(0) } else { None };
                Role { side: PROFESSORS, team: 0, life }
            }
            Who::Student(index) => {
                Role { side: STUDENTS, team: self.students[index].group as usize, life: Some(0) }
            }
        }
    }

    fn agent_name(&self, agent: AgentId) -> String {
        observation::label(ThingId(agent.0))
    }

    fn whereabouts(&self, agent: AgentId) -> Whereabouts {
        match who(agent) {
            Who::Student(index) => self.students[index].walker.whereabouts(&self.crowd),
            Who::Professor(seat) => self.professors[seat].whereabouts(),
        }
    }

    fn place(&mut self, placement: &Placement) -> Result<(), String> {
        self.stage(placement)
    }

    fn observe(&self, agent: AgentId, _: Ticks, observation: &mut ChaseObservation) {
        observation.update(self, agent);
    }

    fn accept(&mut self, agent: AgentId, _: &ChaseObservation, command: Command) -> Result<(), Refusal> {
        self.note_command(agent, command)
    }

    fn overhear(&mut self, sender: AgentId, message: &Message) {
        self.note_message(sender, message);
    }

    fn ending(command: &Command) -> Option<Command> {
        match command {
            Command::Stop | Command::Jump => None,
            _ => Some(Command::Stop),
        }
    }

    fn advance(&mut self, now: Ticks, report: &mut Report<Self>) {
        self.now = now;
        self.resolve(report);
    }

    fn announce(&self, event: &ChaseEvent, audience: &mut Audience<Self>) {
        self.tell_of(event, audience);
    }

    fn seat(&mut self, agent: AgentId, is_taken: bool) {
        self.set_present(agent, is_taken);
    }

    fn chat(&mut self, sender: AgentId) {
        self.count_chat(sender);
    }

    fn is_over(&self) -> bool {
        self.loser.is_some() || self.clock() >= Ticks::from_seconds(self.settings.match_seconds)
    }

    /// Each second that the chase lasts is one for the professors, and one against the students.
    fn score(&self, side: usize) -> f64 {
        let seconds = f64::from(self.clock().seconds());
        if side == STUDENTS { -seconds } else { seconds }
    }

    fn outcome(&self) -> impl Serialize {
        view::Verdict::of(self)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hash::feed(self, hasher);
    }

    fn scenery(&self) -> impl Serialize {
        view::ChaseScenery::of(self)
    }

    fn view(&self, player: Option<AgentId>) -> impl Serialize {
        view::ChaseView::of(self, player)
    }

    fn insight(&self, agent: AgentId) -> Insight {
        view::insight(self, agent)
    }

    fn mesh(&self) -> Option<&NavMesh> {
        Some(&self.campus.ways.floor)
    }

    fn pilot(controls: &Controls, _: &Percept<Self>, orders: &mut AgentOrders<Self>) {
        orders.command(Command::Head(controls.heading));
        if controls.is_held(JUMP) {
            orders.command(Command::Jump);
        }
    }
}
