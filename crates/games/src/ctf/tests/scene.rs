//! A match in which a test places the agents and gives their commands.

use std::sync::{Arc, Mutex};

use hivestate_brain::ThingId;
use hivestate_nav::Point;
use hivestate_sim::{AgentId, Happening, Match, Mind, Orders, Percept, Setup, Source, Turn, brain_mind};

use crate::ctf::state::{Flag, ItemPlace};
use crate::ctf::{Command, Ctf, CtfEvent, Kind, Team};

/// 60 by 20, with bases at x = 5 and 55, a wall across the top of the middle, a gap, and items in two corners.
const LEVEL: &str = "size = [60, 20]
mirror = true
walls = [[[29.9, 0], [30.1, 6]]]
gaps = [[[20, 0], [22, 3]]]
markers = [
  { kind = 'base', side = 'red', at = [5, 10] },
  { kind = 'spawn', side = 'red', at = [2, 10] },
  { kind = 'kit', at = [1, 1] },
  { kind = 'power_up', at = [1, 19] },
]";

#[derive(Default)]
struct Script {
    commands: Vec<(AgentId, Command)>,
    percepts: Vec<Percept<Ctf>>,
}

/// Gives the test's commands, after those of a brain if the side has one.
struct Puppeteer {
    script: Arc<Mutex<Script>>,
    brain: Option<Box<dyn Mind<Ctf>>>,
}

impl Mind<Ctf> for Puppeteer {
    fn collect(&mut self, turn: Turn<Ctf>, orders: &mut Orders<Ctf>) {
        let percepts: Vec<_> = turn.percepts().collect();
        if let Some(brain) = &mut self.brain {
            brain.collect(turn, orders);
        }
        let script = &mut *self.script.lock().unwrap();
        for percept in percepts {
            for &(agent, command) in &script.commands {
                if agent == percept.agent {
                    orders.of(percept).command(command);
                }
            }
            script.percepts.push(percept.clone());
        }
    }

    fn state(&self, agent: AgentId) -> String {
        self.brain.as_ref().map(|brain| brain.state(agent)).unwrap_or_default()
    }
}

pub struct Scene {
    pub playing: Match<Ctf>,
    script: Arc<Mutex<Script>>,
    /// Every game event so far, with its tick.
    pub events: Vec<(u32, CtfEvent)>,
}

pub fn thing(agent: AgentId) -> ThingId {
    ThingId(agent.0)
}

pub fn flag_of(team: Team) -> ThingId {
    Kind::Flag.thing(team.index())
}

/// A point as red has it, or the same point of blue's half.
pub fn side(team: Team, [x, y]: Point) -> Point {
    if team == Team::Red { [x, y] } else { [60.0 - x, 20.0 - y] }
}

pub fn setup(settings: &str, seed: u64) -> Setup {
    let mut setup = Setup::default();
    setup.seed = seed;
    setup.settings = settings.split_whitespace().map(Into::into).collect();
    setup
}

impl Scene {
    pub fn new(settings: &str) -> Self {
        Self::staged(setup(settings, 1), None)
    }

    /// Red runs this brain.
    pub fn with_brain(brain: &str, settings: &str) -> Self {
        Self::staged(setup(settings, 1), Some(brain))
    }

    pub fn staged(mut setup: Setup, brain: Option<&str>) -> Self {
        setup.level.get_or_insert_with(|| Source::new("scene", LEVEL));
        if let Some(text) = brain {
            setup.brains.push(Source::new("scene", text));
        }
        let script = Arc::<Mutex<Script>>::default();
        let red = brain.map(|_| brain_mind(&setup.compile::<Ctf>().unwrap()[0]));
        let minds: Vec<Box<dyn Mind<Ctf>>> = vec![
            Box::new(Puppeteer { script: script.clone(), brain: red }),
            Box::new(Puppeteer { script: script.clone(), brain: None }),
        ];
        Self { playing: Match::new(setup.world().unwrap(), minds), script, events: Vec::new() }
    }

    pub fn game(&mut self) -> &mut Ctf {
        self.playing.game_mut()
    }

    pub fn place(&mut self, agent: AgentId, at: Point) -> &mut Self {
        let game = self.game();
        game.fighters[agent.index()].walker.place(&mut game.crowd, at, [1.0, 0.0]);
        game.reindex();
        self
    }

    pub fn set_hp(&mut self, agent: AgentId, hp: f32) -> &mut Self {
        self.game().fighter_mut(agent).hp = hp;
        self
    }

    pub fn set_flag(&mut self, owner: Team, flag: Flag) -> &mut Self {
        self.game().flags[owner.index()] = flag;
        self.game().reindex();
        self
    }

    pub fn drop_flag_at(&mut self, owner: Team, at: Point) -> &mut Self {
        let since = self.game().now;
        self.set_flag(owner, Flag::Dropped { at, since })
    }

    pub fn lay(&mut self, item: ThingId, at: Point) -> &mut Self {
        self.game().item_mut(item).place = ItemPlace::Lying(at);
        self.game().reindex();
        self
    }

    pub fn give(&mut self, agent: AgentId, item: ThingId) -> &mut Self {
        self.game().item_mut(item).place = ItemPlace::Held;
        self.game().fighter_mut(agent).inventory.push(item);
        self.game().reindex();
        self
    }

    /// Plays this many ticks with the same commands on each, and gives the kinds of the events.
    pub fn play(&mut self, ticks: u32, commands: &[(AgentId, Command)]) -> Vec<&'static str> {
        let mut kinds = Vec::new();
        for _ in 0..ticks {
            *self.script.lock().unwrap() = Script { commands: commands.into(), percepts: Vec::new() };
            // A test may have changed the state by hand.
            self.game().reindex();
            self.playing.tick();
            for happening in self.playing.world().happenings() {
                if let Happening::Game { tick, event, .. } = happening {
                    self.events.push((tick.0, *event));
                    kinds.push(happening.kind());
                }
            }
        }
        kinds
    }

    /// Plays a tick, and gives what the agent was told at its start.
    pub fn percept(&mut self, agent: AgentId) -> Percept<Ctf> {
        self.play(1, &[]);
        self.last_percept(agent).unwrap()
    }

    /// What the agent was told at the start of the last tick, if it was alive.
    pub fn last_percept(&self, agent: AgentId) -> Option<Percept<Ctf>> {
        self.script.lock().unwrap().percepts.iter().find(|percept| percept.agent == agent).cloned()
    }

    /// Gives one command, and says why it was refused.
    pub fn refusal(&mut self, agent: AgentId, command: Command) -> Option<&'static str> {
        self.play(1, &[(agent, command)]);
        self.percept(agent).refused.first().map(|(_, why)| why.0)
    }

    pub fn ticks_of(&self, kind: &str) -> Vec<u32> {
        let of_kind = self.events.iter().filter(|(_, event)| hivestate_sim::Event::kind(event) == kind);
        of_kind.map(|&(tick, _)| tick).collect()
    }
}

pub const RED_1: AgentId = AgentId(0);
pub const BLUE_1: AgentId = AgentId(1);
pub const RED_2: AgentId = AgentId(2);
pub const BLUE_2: AgentId = AgentId(3);
pub const RED_3: AgentId = AgentId(4);
