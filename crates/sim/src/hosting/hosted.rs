//! A match of one game, as a match of any.

use hivestate_brain::Brain;
use hivestate_nav::Point;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Frame, MOST_LABELLED, Watched};
use crate::{
    AgentId, AnyMatch, Event, Game, Happening, Input, InputError, Inspection, Match, Role, Setup, Source,
    Step, Summary, Ticks, Whereabouts, brain_mind, input,
};

pub(super) struct Hosted<G: Game> {
    playing: Match<G>,
    seed: u64,
    limit: Option<Ticks>,
    sources: Vec<Source>,
    brains: Vec<Brain>,
    inspection: Option<Inspection>,
}

impl<G: Game> Hosted<G> {
    pub fn start(setup: &Setup) -> Result<Self, InputError> {
        let (sources, brains) = (setup.spelled_out(&G::INFO).brains, setup.compile::<G>()?);
        let playing = Match::new(setup.world()?, brains.iter().map(brain_mind).collect());
        Ok(Self { playing, seed: setup.seed, limit: setup.limit, sources, brains, inspection: None })
    }

    fn game(&self) -> &G {
        self.playing.world().game()
    }

    fn labelled(&self) -> impl Iterator<Item = AgentId> + use<G> {
        let agents = self.game().agents();
        (0..if agents <= MOST_LABELLED { agents as u32 } else { 0 }).map(AgentId)
    }

    fn tick_and_inspect(&mut self, mut inspection: Inspection) -> Inspection {
        let agent = inspection.agent();
        let role = self.agent(agent).map(|(role, _)| role);
        match (role.filter(|role| role.life.is_some()), self.playing.preview(agent)) {
            (Some(role), Some((percept, explanation))) => {
                inspection.note_think(percept, explanation, role.side, self.brains[role.side].vocabulary());
            }
            (Some(_), None) => {}
            (None, _) => inspection.note_absence(),
        }
        let now = self.now();
        self.playing.tick();
        let own = self.playing.world().steps().filter(|&(other, _)| other == agent);
        own.for_each(|(_, step)| inspection.note_step(now, step));
        inspection
    }
}

impl<G: Game> AnyMatch for Hosted<G> {
    fn tick(&mut self) {
        match self.inspection.take() {
            Some(inspection) if !self.is_over() => self.inspection = Some(self.tick_and_inspect(inspection)),
            inspection => {
                self.inspection = inspection;
                self.playing.tick();
            }
        }
    }

    fn apply(&mut self, input: &Input) -> Result<(), InputError> {
        match *input {
            Input::Brain(side, ref source) if side < self.brains.len() => {
                self.brains[side] = input::compile(source, G::lexicon().vocabulary())?;
                self.sources[side] = source.clone();
                self.playing.switch_brain(side, &self.brains[side]);
            }
            Input::Pilot(agent, is_piloted) => self.playing.set_piloted(agent, is_piloted),
            Input::Control(agent, controls) => self.playing.control(agent, controls),
            _ if self.is_over() => {}
            Input::Click(at) if at.iter().all(|axis| axis.is_finite()) => self.playing.game_mut().click(at),
            Input::Seat(agent, is_taken) => self.playing.game_mut().seat(agent, is_taken),
            Input::Chat(sender) => self.playing.game_mut().chat(sender),
            Input::Place(ref placement) => {
                let numbers = placement.details.iter().map(|detail| detail.1).chain(placement.at);
                if !numbers.into_iter().all(f32::is_finite) {
                    return Err(InputError::new("every number here must be finite"));
                }
                let mut game = self.game().clone();
                game.place(placement).map_err(InputError::new)?;
                *self.playing.game_mut() = game;
            }
            Input::Brain(..) | Input::Click(_) => {}
        }
        Ok(())
    }

    fn snapshot(&self) -> Option<Box<dyn AnyMatch>> {
        let (sources, brains) = (self.sources.clone(), self.brains.clone());
        Some(Box::new(Self { playing: self.playing.snapshot()?, sources, brains, inspection: None, ..*self }))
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

    fn state(&self, agent: AgentId) -> String {
        self.playing.state(agent)
    }

    fn view(&self) -> Vec<u8> {
        to_message_pack(&self.game().view(None))
    }

    fn hash(&self) -> u64 {
        self.playing.world().hash()
    }

    fn agents(&self) -> usize {
        self.game().agents()
    }

    fn agent(&self, agent: AgentId) -> Option<(Role, Whereabouts)> {
        (agent.index() < self.agents()).then(|| (self.game().role(agent), self.game().whereabouts(agent)))
    }

    fn agent_name(&self, agent: AgentId) -> String {
        self.game().agent_name(agent)
    }

    fn steps(&self) -> Vec<(AgentId, Step)> {
        self.playing.world().steps().collect()
    }

    fn brains(&self) -> &[Source] {
        &self.sources
    }

    fn inspect(&mut self, agent: Option<AgentId>) {
        if self.inspection.as_ref().map(Inspection::agent) != agent {
            self.inspection = agent.map(Inspection::new);
        }
    }

    fn inspection(&self) -> Option<&Inspection> {
        self.inspection.as_ref()
    }

    fn mesh(&self) -> Vec<[Point; 3]> {
        self.game().mesh().map(|mesh| mesh.triangles().collect()).unwrap_or_default()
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
