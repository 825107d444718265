//! A match of any game.

use std::collections::BTreeMap;

use hivestate_brain::Brain;
use hivestate_nav::Point;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{
    AgentId, Controls, Event, Game, Happening, InputError, Insight, Match, Setup, Ticks, brain_mind,
};

/// With more agents than this, a viewer is sent the state of the watched one alone, and no messages.
const MOST_LABELLED: usize = 64;

/// A match whose game is known only at run time. Only `tick` and a person's input change it.
pub trait AnyMatch: Send {
    /// Plays one tick.
    fn tick(&mut self);

    /// How many ticks have been played.
    fn now(&self) -> Ticks;

    /// Whether it has ended.
    fn is_over(&self) -> bool;

    /// What happened on the last tick: objects with `tick` and `kind`.
    fn events(&self) -> Vec<Value>;

    /// What a viewer who plays this agent, or none, is shown of the last tick: the game's events that are not
    /// private to another, and the messages, as events of the kind `message`.
    fn news(&self, player: Option<AgentId>) -> Vec<Value>;

    /// The result as it stands.
    fn summary(&self) -> Summary;

    /// What a viewer is sent once, as MessagePack. Its shape is private to the page.
    fn scenery(&self) -> Vec<u8>;

    /// What a viewer is sent for each frame, as MessagePack. Its shape is private to the page.
    fn frame(&self, player: Option<AgentId>, watched: Option<AgentId>) -> Vec<u8>;

    /// Gives an agent to a person, or gives it back to its mind.
    fn set_piloted(&mut self, agent: AgentId, is_piloted: bool);

    /// Passes on what the person who plays an agent is pressing.
    fn control(&mut self, agent: AgentId, controls: Controls);

    /// Passes on a viewer's click on the ground.
    fn click(&mut self, at: Point);

    /// Puts the agent of a seat in play or out of it.
    fn seat(&mut self, agent: AgentId, is_taken: bool);

    /// Tells the rules that a player has said something to the room.
    fn chat(&mut self, sender: AgentId);
}

/// The result of a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The game's name.
    pub game: &'static str,
    /// The seed.
    pub seed: u64,
    /// How long it lasted.
    pub ticks: Ticks,
    /// The hash of its final state, in hexadecimal.
    pub hash: String,
    /// How often each kind of event happened.
    pub events: BTreeMap<&'static str, u64>,
    /// For each side, how often each state was entered.
    pub entered: BTreeMap<&'static str, BTreeMap<String, u64>>,
    /// The game's own fields.
    #[serde(flatten)]
    pub outcome: Map<String, Value>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
struct Frame<View> {
    tick: u32,
    over: bool,
    /// The tick at which it is to be stopped, if it has not ended by then.
    limit: Option<u32>,
    /// The state of each agent, unless there are too many to read.
    states: Vec<String>,
    piloted: Option<u32>,
    watched: Option<Watched>,
    view: View,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
struct Watched {
    agent: u32,
    state: String,
    insight: Insight,
}

pub(super) struct Hosted<G: Game> {
    playing: Match<G>,
    seed: u64,
    limit: Option<Ticks>,
    brains: Vec<Brain>,
}

impl<G: Game> Hosted<G> {
    pub fn start(setup: &Setup) -> Result<Self, InputError> {
        let brains = setup.compile::<G>()?;
        let playing = Match::new(setup.world()?, brains.iter().map(brain_mind).collect());
        Ok(Self { playing, seed: setup.seed, limit: setup.limit, brains })
    }

    fn game(&self) -> &G {
        self.playing.world().game()
    }

    fn labelled(&self) -> impl Iterator<Item = AgentId> + use<G> {
        let agents = self.game().agents();
        (0..if agents <= MOST_LABELLED { agents as u32 } else { 0 }).map(AgentId)
    }
}

impl<G: Game> AnyMatch for Hosted<G> {
    fn tick(&mut self) {
        self.playing.tick();
    }

    fn now(&self) -> Ticks {
        self.playing.world().now()
    }

    fn is_over(&self) -> bool {
        self.playing.world().is_over()
    }

    fn events(&self) -> Vec<Value> {
        self.playing.world().happenings().iter().map(to_json).collect()
    }

    fn news(&self, player: Option<AgentId>) -> Vec<Value> {
        let is_shown = |happening: &&Happening<G::Event>| match happening {
            Happening::Game { event, .. } => event.private_to().is_none_or(|agent| Some(agent) == player),
            Happening::State { .. } => false,
        };
        let game = self.game();
        let messages = self.playing.world().messages_sent().filter_map(|(team, sender, message)| {
            let listens = |&agent: &AgentId| {
                let role = game.role(agent);
                agent != sender && role.team == team && role.life.is_some() && game.hears(agent, sender, message)
            };
            let listeners: Vec<_> = self.labelled().filter(listens).collect();
            let name = &self.brains[game.role(sender).side].vocabulary().messages().get(message.id().index())?.name;
            (!listeners.is_empty())
                .then(|| json!({ "tick": self.now(), "kind": "message", "agent": sender, "name": name, "to": listeners }))
        });
        self.playing.world().happenings().iter().filter(is_shown).map(to_json).chain(messages).collect()
    }

    fn summary(&self) -> Summary {
        let world = self.playing.world();
        let counts =
            |side: usize| world.entry_counts[side].iter().map(|(state, &count)| (state.to_string(), count));
        Summary {
            game: G::INFO.name,
            seed: self.seed,
            ticks: world.now(),
            hash: format!("{:016x}", world.hash()),
            events: world.event_counts.clone(),
            entered: G::INFO
                .sides
                .iter()
                .enumerate()
                .map(|(index, side)| (side.name, counts(index).collect()))
                .collect(),
            outcome: to_json(self.game().outcome()).as_object().cloned().unwrap_or_default(),
        }
    }

    fn scenery(&self) -> Vec<u8> {
        to_message_pack(&self.game().scenery())
    }

    fn frame(&self, player: Option<AgentId>, watched: Option<AgentId>) -> Vec<u8> {
        let watch = |agent: AgentId| Watched {
            agent: agent.0,
            state: self.playing.state(agent),
            insight: self.game().insight(agent),
        };
        to_message_pack(&Frame {
            tick: self.now().0,
            over: self.is_over(),
            limit: self.limit.map(|limit| limit.0),
            states: self.labelled().map(|agent| self.playing.state(agent)).collect(),
            piloted: player.map(|agent| agent.0),
            watched: watched.filter(|agent| agent.index() < self.game().agents()).map(watch),
            view: self.game().view(player),
        })
    }

    fn set_piloted(&mut self, agent: AgentId, is_piloted: bool) {
        self.playing.set_piloted(agent, is_piloted);
    }

    fn control(&mut self, agent: AgentId, controls: Controls) {
        self.playing.control(agent, controls);
    }

    fn seat(&mut self, agent: AgentId, is_taken: bool) {
        if !self.is_over() {
            self.playing.game_mut().seat(agent, is_taken);
        }
    }

    fn chat(&mut self, sender: AgentId) {
        if !self.is_over() {
            self.playing.game_mut().chat(sender);
        }
    }

    fn click(&mut self, at: Point) {
        if !self.is_over() && at.iter().all(|axis| axis.is_finite()) {
            self.playing.game_mut().click(at);
        }
    }
}

/// Through text, so that an `f32` of 0.1 stays 0.1 and does not grow the digits of an `f64`.
fn to_json(value: impl Serialize) -> Value {
    serde_json::to_string(&value)
        .and_then(|text| serde_json::from_str(&text))
        .expect("a game's data is plain")
}

fn to_message_pack(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("a game's data is plain")
}
