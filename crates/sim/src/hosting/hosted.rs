//! A match of one game, as a match of any.

use std::collections::BTreeMap;
use std::sync::Arc;

use hivestate_brain::{Senses, Vocabulary};
use hivestate_nav::Point;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Frame, MatchResult, Sealed, Watched, labelled_agents};
use crate::bots;
use crate::minds::{Lineup, RustMind};
use crate::tick::Fault;
use crate::{
    AgentId, AnyMatch, Backdrop, Event, Forfeit, Game, Happening, Input, InputError, Inspection, Lexicon,
    Match, Placement, Ranking, Role, Score, Setup, Source, Standings, Step, Summary, Ticks, Whereabouts,
    input,
};

pub(super) struct Hosted<G: Game> {
    playing: Match<G>,
    lexicon: Arc<Lexicon<G>>,
    setup: Arc<Setup>,
    sources: Vec<Source>,
    /// Each side's words. A brain adds its own messages to the game's.
    words: Vec<Arc<Vocabulary>>,
    forfeits: Vec<Forfeit>,
    inspection: Option<Inspection>,
}

impl<G: Game> Hosted<G> {
    pub fn start(setup: &Setup, rust_minds: &[RustMind]) -> Result<Self, InputError> {
        let sources = setup.minds_of(&G::INFO)?;
        let lexicon = Arc::new(G::lexicon());
        let Lineup { players, words } = Lineup::new(&sources, &lexicon, rust_minds)?;
        Ok(Self {
            playing: Match::between(setup.world()?, players),
            lexicon,
            setup: Arc::new(setup.clone()),
            sources,
            words,
            forfeits: Vec::new(),
            inspection: None,
        })
    }

    fn switch_brain(&mut self, side: usize, source: &Source) -> Result<(), InputError> {
        if !self.sources.get(side).is_some_and(Source::is_brain) {
            return Ok(());
        }
        let brain = input::compile(source, self.lexicon.vocabulary())?;
        self.sources[side] = source.clone();
        self.words[side] = Arc::new(brain.vocabulary().clone());
        self.playing.switch_brain(side, &brain);
        Ok(())
    }

    fn place(&mut self, placement: &Placement) -> Result<(), InputError> {
        let mut numbers = placement.details.iter().map(|&(_, value)| value).chain(placement.at);
        if !numbers.all(f32::is_finite) {
            return Err(InputError::new("every number here must be finite"));
        }
        // The game may fail half way, so it works on a copy.
        let mut game = self.game().clone();
        game.place(placement).map_err(InputError::new)?;
        *self.playing.game_mut() = game;
        Ok(())
    }

    fn take_answer(&mut self, side: usize, line: &str, log: &[String]) -> Result<(), InputError> {
        let (bot, world) = self.playing.bot(side).ok_or_else(|| InputError::new("that side has no bot"))?;
        let all = (0..world.game().agents() as u32).map(AgentId);
        let team: Vec<_> = all.filter(|&agent| world.game().role(agent).side == side).collect();
        bot.take_answer(line, log, world.now(), &team).map_err(InputError::new)
    }

    fn take_forfeit(&mut self, forfeit: &Forfeit) {
        let Some(side) = G::INFO.sides.iter().position(|side| side.name == forfeit.side) else { return };
        if self.sources[side].is_bot() == forfeit.brain.is_none() {
            self.playing.forfeit(side);
            self.forfeits.push(forfeit.clone());
        }
    }

    fn game(&self) -> &G {
        self.playing.world().game()
    }

    /// The agents whose states and messages a viewer is sent: all of them, or none if they are too many.
    fn labelled(&self) -> impl Iterator<Item = AgentId> + use<G> {
        labelled_agents(self.game().agents())
    }

    fn tick_and_inspect(&mut self, inspection: &mut Inspection) {
        let agent = inspection.agent();
        let living_role = self.agent(agent).map(|(role, _)| role).filter(|role| role.life.is_some());
        match (living_role, self.playing.preview(agent)) {
            (Some(role), Some((percept, player))) => {
                inspection.note_think(percept, player, role.side, &self.words[role.side]);
                inspection.brain = Some(self.sources[role.side].clone());
            }
            (Some(_), None) => {}
            (None, _) => inspection.note_absence(),
        }
        let now = self.now();
        self.playing.tick();
        for (actor, step) in self.playing.world().steps(&self.lexicon) {
            if actor == agent {
                inspection.note_step(now, step);
            }
        }
    }

    /// A frame around a view, which is either the game's own or a scene.
    fn frame_around(
        &self,
        view: impl Serialize,
        player: Option<AgentId>,
        watched: Option<AgentId>,
    ) -> Vec<u8> {
        let watch = |agent: AgentId| Watched {
            agent: agent.0,
            state: self.playing.state(agent),
            insight: self.game().insight(agent),
        };
        to_message_pack(&Frame {
            tick: self.now().0,
            over: self.is_over(),
            limit: self.setup.limit.map(|limit| limit.0),
            states: self.labelled().map(|agent| self.playing.state(agent)).collect(),
            piloted: player.map(|agent| agent.0),
            watched: watched.filter(|agent| agent.index() < self.game().agents()).map(watch),
            view,
            result: self.result(),
        })
    }

    fn result(&self) -> Option<MatchResult> {
        if !self.is_over() {
            return None;
        }
        Some(MatchResult {
            outcome: self.summary().outcome,
            totals: Some(self.playing.world().totals.clone()),
            standings: self.standings(),
        })
    }

    /// The messages of the last tick that somebody heard, as events.
    fn messages(&self) -> Vec<Value> {
        let game = self.game();
        let mut events = Vec::new();
        for (team, sender, message) in self.playing.world().messages_sent() {
            let hears = |&agent: &AgentId| {
                let role = game.role(agent);
                let is_living_teammate = agent != sender && role.team == team && role.life.is_some();
                is_living_teammate && game.hears(agent, sender, message)
            };
            let listeners: Vec<_> = self.labelled().filter(hears).collect();
            let words = &self.words[game.role(sender).side];
            if let Some(verb) = words.messages().get(message.id().index())
                && !listeners.is_empty()
            {
                events.push(json!({
                    "tick": self.now(),
                    "kind": "message",
                    "agent": sender,
                    "name": verb.name,
                    "to": listeners,
                }));
            }
        }
        events
    }
}

impl<G: Game> Sealed for Hosted<G> {
    fn standings(&self) -> Option<Standings> {
        if G::INFO.has_own_look {
            return None;
        }
        Some(Standings::new(Score::of_sides(self.game()), Ranking::of(&G::INFO, self).winning_side()))
    }
}

impl<G: Game> AnyMatch for Hosted<G> {
    fn tick(&mut self) {
        if !self.is_over()
            && let Some(mut inspection) = self.inspection.take()
        {
            self.tick_and_inspect(&mut inspection);
            self.inspection = Some(inspection);
        } else {
            self.playing.tick();
        }
    }

    fn apply(&mut self, input: &Input) -> Result<(), InputError> {
        match input {
            Input::Brain(side, source) => self.switch_brain(*side, source)?,
            Input::Answer(side, line, log) => self.take_answer(*side, line, log)?,
            Input::Forfeit(forfeit) => self.take_forfeit(forfeit),
            Input::Pilot(agent, is_piloted) => self.playing.set_piloted(*agent, *is_piloted),
            Input::Control(agent, controls) => self.playing.control(*agent, *controls),
            // The rest would change the game, which stays as it ended.
            _ if self.is_over() => {}
            Input::Click(at) => {
                if at.iter().all(|axis| axis.is_finite()) {
                    self.playing.game_mut().click(*at);
                }
            }
            Input::Seat(agent, is_taken) => self.playing.game_mut().seat(*agent, *is_taken),
            Input::Chat(sender) => self.playing.game_mut().chat(*sender),
            Input::Place(placement) => self.place(placement)?,
        }
        Ok(())
    }

    fn limit_work(&mut self, budget: Option<u64>) {
        self.playing.limit_work(budget);
    }

    fn overruns(&self) -> Vec<Forfeit> {
        let forfeit = |Fault { side, reason }: &Fault| Forfeit {
            side: G::INFO.sides[*side].name.into(),
            brain: Some(self.sources[*side].name().into()),
            reason: reason.clone(),
            output: Vec::new(),
        };
        self.playing.faults().iter().map(forfeit).collect()
    }

    fn snapshot(&self) -> Option<Box<dyn AnyMatch>> {
        Some(Box::new(Self {
            playing: self.playing.snapshot()?,
            lexicon: self.lexicon.clone(),
            setup: self.setup.clone(),
            sources: self.sources.clone(),
            words: self.words.clone(),
            forfeits: self.forfeits.clone(),
            inspection: None,
        }))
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
        let shown = self.playing.world().happenings().iter().filter(is_shown);
        shown.map(to_json).chain(self.messages()).collect()
    }

    fn summary(&self) -> Summary {
        let world = self.playing.world();
        let mut entered = BTreeMap::new();
        for (side, counts) in G::INFO.sides.iter().zip(&world.entry_counts) {
            let by_state = counts.iter().map(|(state, &count)| (state.to_string(), count));
            entered.insert(side.name, by_state.collect());
        }
        Summary {
            game: G::INFO.name,
            seed: self.setup.seed,
            ticks: world.now(),
            hash: format!("{:016x}", world.hash()),
            events: world.event_counts.clone(),
            entered,
            outcome: to_json(self.game().outcome()).as_object().cloned().unwrap_or_default(),
            forfeits: [self.forfeits.clone(), self.overruns()].concat(),
        }
    }

    fn scenery(&self) -> Vec<u8> {
        if G::INFO.has_own_look {
            to_message_pack(&self.game().scenery())
        } else {
            to_message_pack(&Backdrop::of_match(&G::INFO, &self.setup, self.game().scene(None)))
        }
    }

    fn frame(&self, player: Option<AgentId>, watched: Option<AgentId>) -> Vec<u8> {
        if G::INFO.has_own_look {
            self.frame_around(self.game().view(player), player, watched)
        } else {
            self.frame_around(self.game().scene(player).ready_to_draw(), player, watched)
        }
    }

    fn state(&self, agent: AgentId) -> String {
        self.playing.state(agent)
    }

    fn view(&self) -> Vec<u8> {
        if G::INFO.has_own_look {
            to_message_pack(&self.game().view(None))
        } else {
            to_message_pack(&self.game().scene(None).ready_to_draw())
        }
    }

    fn hash(&self) -> u64 {
        self.playing.world().hash()
    }

    fn agents(&self) -> usize {
        self.game().agents()
    }

    fn agent(&self, agent: AgentId) -> Option<(Role, Whereabouts)> {
        if agent.index() >= self.agents() {
            return None;
        }
        Some((self.game().role(agent), self.game().whereabouts(agent)))
    }

    fn agent_name(&self, agent: AgentId) -> String {
        self.game().agent_name(agent)
    }

    fn score(&self, side: usize) -> f64 {
        if side < G::INFO.sides.len() { self.game().score(side) } else { 0.0 }
    }

    fn question(&mut self, side: usize) -> Option<String> {
        let now = self.now();
        bots::question(&self.lexicon, self.playing.coming_turn(side)?, now)
    }

    fn sense(&mut self, side: usize, read: &mut dyn FnMut(AgentId, &dyn Senses)) {
        if let Some(turn) = self.playing.coming_turn(side) {
            for percept in turn.percepts() {
                read(percept.agent, &self.lexicon.senses_of(&percept.observation));
            }
        }
    }

    fn steps(&self) -> Vec<(AgentId, Step)> {
        self.playing.world().steps(&self.lexicon).collect()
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
