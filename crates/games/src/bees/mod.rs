//! Bees: a hive that grows by foraging.

mod announcements;
mod commands;
mod events;
mod hash;
mod help;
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
use hivestate_nav::Point;
use hivestate_sim::{
    AgentId, Audience, Footprint, Game, GameInfo, Insight, Ladder, Lexicon, Placement, PresetDefaults,
    Refusal, Report, Role, Side, StateHasher, Ticks, Whereabouts,
};
use serde::Serialize;

use crate::{assignments, built_in, course, starters};
pub use commands::Command;
pub use events::BeesEvent;
pub use observation::{BeesObservation, Details};
pub use settings::BeesSettings;
pub use state::Bees;
use state::Course;

impl Game for Bees {
    const INFO: GameInfo = GameInfo {
        title: "Bees",
        about: "A hive grows as its bees find flowers and bring pollen home.",
        sides: &[Side {
            name: "bees",
            option: "mind",
            minds: &["forager", "dancer", "worker", "drifter", "dispatcher", "bumbler"],
        }],
        score_meanings: &["pollen brought home"],
        brains: built_in!(
            "brains",
            "brain",
            "forager",
            "dancer",
            "worker",
            "drifter",
            "dispatcher",
            "bumbler"
        ),
        presets: built_in!("presets", "toml", "sparse", "swarm", "megahive", "outback", "steering"),
        preset_defaults: &[PresetDefaults::of("steering").played_by(&["bumbler"])],
        ladders: &[Ladder::by_score("bees", &["drifter", "forager", "worker", "dancer", "dispatcher"])
            .under("outback")],
        default_seconds: Some(180.0),
        takes_clicks: true,
        rules_version: 1,
        notable_events: &["bee_born", "pollen_deposited"],
        routine_events: &["pollen_gathered", "flower_emptied", "flower_grown"],
        starters: starters!(),
        course: course::BEES,
        assignment: assignments::BEES,
        has_own_look: true,
        ..GameInfo::new("bees")
    };

    type Settings = BeesSettings;
    type Observation = BeesObservation;
    type Command = Command;
    type Event = BeesEvent;

    const ENDINGS: &[Command] = &[Command::Hover, Command::StopGathering];

    fn lexicon() -> Lexicon<Self> {
        vocabulary::lexicon()
    }

    fn new(settings: BeesSettings, _: &Level, seed: u64) -> Result<Self, LevelError> {
        Ok(Self::set_up(settings, seed))
    }

    fn check(settings: &BeesSettings) -> Result<(), String> {
        settings.check()
    }

    fn footprint(settings: &BeesSettings) -> Footprint {
        let agents = settings.max_bees as usize;
        let agent_bytes = 1200 + 80 * settings.attention as usize;
        Footprint::of_agents(agents, agent_bytes).plus(48 * settings.flowers as usize)
    }

    fn describe_rules(settings: &BeesSettings) -> String {
        help::describe_rules(settings)
    }

    fn agents(&self) -> usize {
        self.bees.len()
    }

    fn role(&self, _: AgentId) -> Role {
        Role { side: 0, team: 0, life: Some(0) }
    }

    fn think_interval(&self) -> Ticks {
        Ticks::from_seconds(self.settings.think_seconds)
    }

    /// Bees have no voice. They tell by dancing, which only those at the hive can follow.
    fn hears(&self, listener: AgentId, sender: AgentId, _: &Message) -> bool {
        self.is_at_hive(listener) && self.is_at_hive(sender)
    }

    fn agent_name(&self, agent: AgentId) -> String {
        state::label(ThingId(agent.0))
    }

    fn whereabouts(&self, agent: AgentId) -> Whereabouts {
        let at = self.position(agent);
        let is_travelling = match self.bees[agent.index()].course {
            Course::Hover | Course::Steer(_) => false,
            Course::To(goal) => crate::distance(goal, at) > self.settings.hive_radius,
            Course::Wander(_) => true,
        };
        Whereabouts { at, is_travelling }
    }

    fn place(&mut self, placement: &Placement) -> Result<(), String> {
        self.stage(placement)
    }

    fn observe(&self, agent: AgentId, _: Ticks, observation: &mut BeesObservation) {
        observation.update(self, agent);
    }

    fn accept(
        &mut self,
        agent: AgentId,
        observation: &BeesObservation,
        command: Command,
    ) -> Result<(), Refusal> {
        self.note_command(agent, observation, command)
    }

    fn ending(command: &Command) -> Option<Command> {
        command.ending()
    }

    fn advance(&mut self, now: Ticks, report: &mut Report<Self>) {
        self.now = now;
        self.resolve(report);
    }

    fn announce(&self, event: &BeesEvent, audience: &mut Audience<Self>) {
        self.tell_of(event, audience);
    }

    fn click(&mut self, at: Point) {
        self.plant(at);
    }

    fn score(&self, _: usize) -> f64 {
        self.brought_home as f64
    }

    fn outcome(&self) -> impl Serialize {
        view::Harvest::of(self)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hash::feed(self, hasher);
    }

    fn scenery(&self) -> impl Serialize {
        view::BeesScenery::of(self)
    }

    fn view(&self, _: Option<AgentId>) -> impl Serialize {
        view::BeesView::of(self)
    }

    fn insight(&self, agent: AgentId) -> Insight {
        view::insight(self, agent)
    }
}
