//! Capture the flag: two teams fight to carry the other's flag home.

mod announcements;
mod appearances;
mod clues;
mod commands;
mod events;
mod eyes;
mod field;
mod hash;
mod help;
mod hideout;
mod league_markers;
mod league_words;
mod markers;
mod observation;
mod pilot;
mod rules;
mod settings;
mod staging;
mod state;
#[cfg(test)]
mod tests;
mod things;
mod view;
mod vocabulary;

use hivestate_level::{Level, LevelError};
use hivestate_nav::NavMesh;
use hivestate_sim::{
    AgentId, AgentOrders, Audience, Controls, Footprint, Game, GameInfo, Insight, Ladder, Lexicon, Percept,
    Placement, PresetDefaults, Refusal, Report, Role, Side, StateHasher, Ticks, Whereabouts,
};
use serde::Serialize;

use crate::{assignments, built_in, course, starters};
pub use clues::HideoutClues;
pub use commands::Command;
pub use events::CtfEvent;
pub(crate) use league_markers::LEAGUE_MARKERS;
pub use observation::{CtfObservation, Details};
pub use settings::{CtfSettings, Scoring};
pub use state::Ctf;
pub use things::{Kind, Mood, Team};

const MINDS: &[&str] = &[
    "classic",
    "veteran",
    "flawed",
    "random",
    "idle",
    "classic_tree",
    "classic_utility",
    "reflex",
    "seeker",
    "caller",
    "warden",
    "scavenger",
    "champion",
    "marauder",
    "fortress",
];

impl Game for Ctf {
    const INFO: GameInfo = GameInfo {
        title: "Capture the Flag",
        about: "Two teams of sword fighters raid each other's base.",
        sides: &[
            Side { name: "red", option: "red", minds: MINDS },
            Side { name: "blue", option: "blue", minds: MINDS },
        ],
        score_meanings: &["points for flags", "points for flags"],
        brains: built_in!(
            "brains",
            "brain",
            "classic",
            "veteran",
            "flawed",
            "random",
            "idle",
            "classic_tree",
            "classic_utility",
            "reflex",
            "seeker",
            "caller",
            "warden",
            "scavenger",
            "champion",
            "marauder",
            "fortress"
        ),
        levels: built_in!(
            "levels",
            "level",
            "courtyard",
            "ravine",
            "warren",
            "random",
            "bazaar",
            "cloister",
            "harbour"
        ),
        standard_levels: &["courtyard", "ravine", "warren", "random"],
        preset_defaults: &[PresetDefaults::of("league")
            .on(&["bazaar", "cloister", "harbour", "random"])
            .played_by(&["champion", "champion"])],
        markers: markers::KINDS,
        presets: built_in!("presets", "toml", "hold", "brawl", "league"),
        pilot_buttons: Some(&["Attack", "Heal", "Power up", "Drop"]),
        rules_version: 1,
        notable_events: &[
            "scored",
            "died",
            "flag_taken",
            "flag_dropped",
            "flag_returned",
            "cage_opened",
            "alarm",
            "tie_broken",
        ],
        routine_events: &["hit", "respawned", "item_taken", "item_used", "leader_changed"],
        totalled_events: &["flag_taken", "died", "hit", "item_used"],
        side_of: Some(|agent| Team::of(agent).index()),
        starters: starters!(),
        course: course::CTF,
        assignment: assignments::CTF,
        ladders: &[
            Ladder::head_to_head(&["reflex", "seeker", "caller", "warden", "scavenger", "champion"])
                .under("league"),
            Ladder::head_to_head(&["idle", "random", "classic", "veteran", "champion"]),
        ],
        has_own_look: true,
        ..GameInfo::new("ctf")
    };

    type Settings = CtfSettings;
    type Observation = CtfObservation;
    type Command = Command;
    type Event = CtfEvent;

    const ENDINGS: &[Command] = &[Command::Stop, Command::Release];

    const FURNISHES_IN_NEW: bool = true;

    fn lexicon() -> Lexicon<Self> {
        vocabulary::lexicon()
    }

    fn describe_rules(settings: &CtfSettings) -> String {
        help::describe_rules(settings)
    }

    fn agent_radius(settings: &CtfSettings) -> f32 {
        settings.radius
    }

    fn furnish(settings: &CtfSettings, level: &mut Level, mesh: &NavMesh) -> Result<(), LevelError> {
        markers::furnish(settings, level, mesh)
    }

    fn level_warnings(settings: &CtfSettings, level: &Level, mesh: &NavMesh) -> Vec<String> {
        markers::warnings(settings, level, mesh)
    }

    fn new(settings: CtfSettings, level: &Level, seed: u64) -> Result<Self, LevelError> {
        Self::set_up(settings, level, seed)
    }

    fn footprint(settings: &CtfSettings) -> Footprint {
        let agents = 2 * settings.team_size as usize;
        let agent_bytes = 2700 + 300 * settings.attention as usize;
        Footprint::of_agents(agents, agent_bytes)
    }

    fn agents(&self) -> usize {
        self.fighters.len()
    }

    fn role(&self, agent: AgentId) -> Role {
        let fighter = &self.fighters[agent.index()];
        let side = fighter.team.index();
        Role { side, team: side, life: fighter.is_alive().then_some(fighter.deaths) }
    }

    fn agent_name(&self, agent: AgentId) -> String {
        things::label(Kind::Fighter.thing(agent.index()))
    }

    fn whereabouts(&self, agent: AgentId) -> Whereabouts {
        self.fighter(agent).walker.whereabouts(&self.crowd)
    }

    fn place(&mut self, placement: &Placement) -> Result<(), String> {
        self.stage(placement)
    }

    fn observe(&self, agent: AgentId, _: Ticks, observation: &mut CtfObservation) {
        observation.update(self, agent);
    }

    fn accept(
        &mut self,
        agent: AgentId,
        observation: &CtfObservation,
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
        self.take_notes();
    }

    fn announce(&self, event: &CtfEvent, audience: &mut Audience<Self>) {
        self.tell_of(event, audience);
    }

    fn is_over(&self) -> bool {
        let has_captured_enough = self.settings.scoring == Scoring::Capture
            && self.score.iter().any(|&score| score >= self.settings.captures_to_win);
        has_captured_enough || self.time_left() == Ticks(0)
    }

    fn score(&self, side: usize) -> f64 {
        self.score[side].into()
    }

    fn forfeit(&mut self, side: usize) {
        self.has_forfeited[side] = true;
    }

    fn outcome(&self) -> impl Serialize {
        view::Outcome::of(self)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hash::feed(self, hasher);
    }

    fn scenery(&self) -> impl Serialize {
        view::CtfScenery::of(self)
    }

    fn view(&self, player: Option<AgentId>) -> impl Serialize {
        view::CtfView::of(self, player)
    }

    fn insight(&self, agent: AgentId) -> Insight {
        view::insight(self, agent)
    }

    fn mesh(&self) -> Option<&NavMesh> {
        Some(&self.field.ways.floor)
    }

    fn pilot(controls: &Controls, percept: &Percept<Self>, orders: &mut AgentOrders<Self>) {
        pilot::play(controls, &percept.observation, orders);
    }
}
