//! A match of one game, as a match of any.

mod showing;

use std::sync::Arc;

use hivestate_brain::{Message, Senses, Vocabulary};

use super::event::agent_of;
use super::{Sealed, Simulation, labelled_agents, to_message_pack};
use crate::minds::{Lineup, RustMind};
use crate::tick::Fault;
use crate::{
    AgentId, AnyMatch, Forfeit, Game, Input, InputError, Inspection, Lexicon, Match, MatchEvent, Placement,
    QuestionTally, Ranking, Refusal, RefusedCommands, Score, Setup, Source, Standings, Ticks, World, bots,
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

    /// The forfeits of the brains that passed their budget, and of the Rust minds that panicked.
    fn faults(&self) -> Vec<Forfeit> {
        let forfeit = |Fault { side, reason }: &Fault| Forfeit {
            side: G::INFO.sides[*side].name.into(),
            brain: Some(self.sources[*side].name().into()),
            reason: reason.clone(),
            output: Vec::new(),
        };
        self.playing.faults().iter().map(forfeit).collect()
    }

    fn world(&self) -> &World<G> {
        self.playing.world()
    }

    fn game(&self) -> &G {
        self.world().game()
    }

    fn tick_and_inspect(&mut self, inspection: &mut Inspection) {
        let agent = inspection.agent();
        let living_role = self.agent(agent).map(|(role, _)| role).filter(|role| role.life.is_some());
        match (living_role, self.playing.preview(agent)) {
            (Some(role), Some((percept, player))) => {
                inspection.note_brain(&self.sources[role.side]);
                inspection.note_think(percept, player, role.side, &self.words[role.side]);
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
}

impl<G: Game> Sealed for Hosted<G> {}

impl<G: Game> AnyMatch for Hosted<G> {
    fn shown(&self) -> &dyn crate::Show {
        self
    }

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
        self.faults()
    }

    fn snapshot(&self) -> Option<Box<dyn AnyMatch>> {
        Some(self.copy()?)
    }

    fn hash(&self) -> u64 {
        self.world().hash()
    }

    fn score(&self, side: usize) -> f64 {
        if side < G::INFO.sides.len() { self.game().score(side) } else { 0.0 }
    }

    fn question(&mut self, side: usize) -> Option<String> {
        let now = self.now();
        bots::question(&self.lexicon, self.playing.coming_turn(side)?, now, false)
    }

    fn question_with_extras(&mut self, side: usize) -> Option<String> {
        let now = self.now();
        bots::question(&self.lexicon, self.playing.coming_turn(side)?, now, true)
    }

    fn answer_batch(
        &mut self,
        side: usize,
        line: &str,
        tally: &mut QuestionTally,
    ) -> Result<String, InputError> {
        let now = self.now();
        let turn = self.playing.coming_turn(side).ok_or_else(|| InputError::new("there is no such side"))?;
        bots::answer_batch(&self.lexicon, turn, now, line, tally).map_err(InputError::new)
    }

    fn refused_commands(&self) -> Vec<RefusedCommands> {
        let describe = |(agent, command, why): &(AgentId, G::Command, Refusal)| RefusedCommands {
            side: G::INFO.sides[self.game().role(*agent).side].name,
            action: self.lexicon.action_name(command),
            why: why.0,
            count: 1,
            first_tick: self.now() - Ticks(1),
        };
        self.world().refusals().iter().map(describe).collect()
    }

    fn sense(&mut self, side: usize, read: &mut dyn FnMut(AgentId, &dyn Senses)) {
        if let Some(turn) = self.playing.coming_turn(side) {
            for percept in turn.percepts() {
                read(percept.agent, &self.lexicon.senses_of(percept));
            }
        }
    }

    fn senses_now(&self, agent: AgentId) -> Option<Box<dyn Senses + '_>> {
        if agent.index() >= self.game().agents() {
            return None;
        }
        Some(Box::new(self.lexicon.senses_owning(self.world().percept_now(agent)?)))
    }

    fn hear(&mut self, side: usize, read: &mut dyn FnMut(AgentId, &[Message])) {
        if let Some(turn) = self.playing.coming_turn(side) {
            for percept in turn.percepts() {
                read(percept.agent, &percept.messages);
            }
        }
    }

    fn inspect(&mut self, agent: Option<AgentId>) {
        crate::Show::inspect(self, agent);
    }
}

impl<G: Game> Simulation for Hosted<G> {
    fn copy(&self) -> Option<Box<dyn Simulation>> {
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

    fn tick_and_transcribe(&mut self, sides: &[usize]) -> Vec<Input> {
        let mut answers = Vec::new();
        self.playing.tick_overheard(|world, orders| {
            for &side in sides {
                if let Some(line) = bots::transcript(&self.lexicon, world, orders, side) {
                    answers.push(Input::Answer(side, line, Vec::new()));
                }
            }
        });
        answers
    }

    fn view(&self) -> Vec<u8> {
        if G::INFO.has_own_look {
            to_message_pack(&self.game().view(None))
        } else {
            to_message_pack(&self.game().scene(None).ready_to_draw())
        }
    }

    fn standings(&self) -> Option<Standings> {
        if G::INFO.has_own_look {
            return None;
        }
        Some(Standings::new(Score::of_sides(self.game()), Ranking::of(&G::INFO, self).winning_side()))
    }

    fn messages(&self) -> Vec<MatchEvent> {
        let game = self.game();
        let mut events = Vec::new();
        for (team, sender, message) in self.world().messages_sent() {
            let hears = |&agent: &AgentId| {
                let role = game.role(agent);
                let is_living_teammate = agent != sender && role.team == team && role.life.is_some();
                is_living_teammate && game.hears(agent, sender, message)
            };
            let listeners: Vec<_> =
                labelled_agents(game.agents()).filter(hears).map(|agent| agent.0).collect();
            let words = &self.words[game.role(sender).side];
            if let Some(verb) = words.messages().get(message.id().index())
                && !listeners.is_empty()
            {
                let event = MatchEvent::new(self.now(), "message", Some(sender));
                events.push(event.with("name", verb.name.as_str()).with("to", listeners));
            }
        }
        events
    }

    fn events_among(&self, kinds: &[&str]) -> Vec<(&'static str, Option<AgentId>)> {
        let wanted = self.world().happenings().iter().filter(|happening| kinds.contains(&happening.kind()));
        wanted.map(|happening| (happening.kind(), agent_of(happening))).collect()
    }
}
