//! One seed of a trial: a match, and the judges that watch it.

use std::cell::OnceCell;

use hivestate_brain::Brain;
use hivestate_sim::{AgentId, AnyMatch, Forfeit, InputError, Source, Step, Take};

use super::lives::{Lives, Moment};
use super::order::Order;
use super::result_judge::ResultJudge;
use super::tick::Tick;
use crate::scenario::Scenario;
use crate::scenario::expectation::Subject;
use crate::trees::RunningNodes;

pub(crate) struct Round {
    seed: u64,
    take: Take,
    /// By side. A bot or a Rust mind has none.
    brains: Vec<Option<Brain>>,
    /// One for each of the scenario's expectations.
    orders: Vec<Order>,
    result_judge: ResultJudge,
    running: RunningNodes,
    lives: Lives,
    /// How many agents had been born when the judges were last told of them, and how many had been in play.
    cast: (usize, usize),
}

/// A seed on which the mind failed.
pub(crate) struct FailedRound {
    pub seed: u64,
    pub failures: Vec<String>,
    pub forfeits: Vec<Forfeit>,
    /// Where the first failure shows best.
    pub moment: Moment,
}

impl Round {
    pub fn start(scenario: &Scenario, mind: &Source, seed: u64) -> Result<Self, InputError> {
        let take = scenario.start(mind, seed)?;
        let playing = take.playing();
        let brains = playing.brains().iter().map(|mind| scenario.brain_of(mind)).collect::<Result<_, _>>()?;
        let result_judge = ResultJudge::new(scenario.game.info, scenario.side, playing);
        let mut lives = Lives::default();
        lives.follow(playing, &[]);
        Ok(Self {
            seed,
            take,
            brains,
            orders: scenario.expectations.iter().map(Order::new).collect(),
            result_judge,
            running: RunningNodes::default(),
            lives,
            cast: (0, 0),
        })
    }

    pub fn is_over(&self) -> bool {
        self.take.is_finished()
    }

    /// Plays one tick, and gives the steps that the mind under test took.
    pub fn tick(&mut self, scenario: &Scenario) -> Vec<Step> {
        self.take.tick();
        let playing = self.take.playing();
        let steps = playing.steps();
        self.running.follow(playing, &steps);
        self.lives.follow(playing, &steps);
        self.result_judge.watch(playing);
        let tick = Tick {
            playing,
            steps: &steps,
            running: &self.running,
            brains: &self.brains,
            events: OnceCell::new(),
            outcome: OnceCell::new(),
        };
        let cast = (playing.agents(), self.lives.players());
        if cast != self.cast {
            self.cast = cast;
            for judge in self.orders.iter_mut().flat_map(|order| &mut order.judges) {
                let mut agents = scenario.agents_of(&judge.conduct.subject, playing);
                if judge.conduct.subject == Subject::Everybody {
                    agents.retain(|&agent| self.lives.has_played(agent));
                }
                judge.follow(agents, &tick);
            }
        }
        for order in &mut self.orders {
            order.watch(&tick);
        }
        let own_steps = steps.into_iter().filter(|&(agent, _)| scenario.is_under_test(agent, playing));
        own_steps.map(|(_, step)| step).collect()
    }

    /// How the mind failed, if it did. The match must be over.
    pub fn failure(&self, scenario: &Scenario) -> Option<FailedRound> {
        let playing = self.take.playing();
        let forfeits = playing.summary().forfeits;
        let mut failures = Vec::new();
        let mut first_moment = None;
        for forfeit in &forfeits {
            let is_ours = forfeit.side == scenario.game.info.sides[scenario.side].name;
            let bot = if is_ours { "the bot" } else { "the opposing bot" };
            let who = forfeit.brain.as_deref().unwrap_or(bot);
            failures.push(format!("{who} forfeits: {}", forfeit.reason));
            let end = Moment { tick: playing.now(), agent: None };
            first_moment.get_or_insert_with(|| self.moment_to_show(end, &[], scenario));
        }
        for (order, expectation) in self.orders.iter().zip(&scenario.expectations) {
            if let Some((complaint, agents)) =
                order.complaint(expectation, &self.result_judge, &self.take, &self.brains)
            {
                failures.push(complaint.in_words(expectation));
                first_moment.get_or_insert_with(|| self.moment_to_show(complaint.moment, agents, scenario));
            }
        }
        Some(FailedRound { seed: self.seed, failures, forfeits, moment: first_moment? })
    }

    /// The nearest moment that has a think to show: of the wanted agent, or else of one that the failure is about, or
    /// else of any on the side under test.
    fn moment_to_show(&self, wanted: Moment, concerned: &[AgentId], scenario: &Scenario) -> Moment {
        let playing = self.take.playing();
        let mut side = scenario.agents_of(&Subject::Lead, playing);
        side.extend(scenario.agents_of(&Subject::Anybody, playing));
        // An expectation may be about a rival, but it is the mind under test that has to explain itself.
        let is_ours =
            |agents: &&[AgentId]| agents.iter().all(|&agent| scenario.is_under_test(agent, playing));
        let mut choices = [wanted.agent.as_slice(), concerned, &side].into_iter().filter(is_ours);
        let found = choices.find_map(|agents| self.lives.moment_near(wanted.tick, agents));
        found.unwrap_or(Moment { tick: wanted.tick.min(playing.now()), agent: None })
    }
}

impl Scenario {
    pub(in crate::scenario) fn brain_of(&self, mind: &Source) -> Result<Option<Brain>, InputError> {
        if mind.is_brain() { self.game.compile(mind).map(Some) } else { Ok(None) }
    }

    fn is_under_test(&self, agent: AgentId, playing: &dyn AnyMatch) -> bool {
        playing.agent(agent).is_some_and(|(role, _)| role.side == self.side)
    }

    fn agents_of(&self, subject: &Subject, playing: &dyn AnyMatch) -> Vec<AgentId> {
        let all = (0..playing.agents() as u32).map(AgentId);
        let named = |name: &str| all.clone().find(|&agent| playing.agent_name(agent) == name);
        let mut ours = all.clone().filter(|&agent| self.is_under_test(agent, playing));
        match subject {
            Subject::Anybody | Subject::Everybody => ours.collect(),
            Subject::Named(name) => named(name).into_iter().collect(),
            Subject::Lead => {
                let mut placed = self.placements.iter().filter_map(|written| named(&written.placement.name));
                placed.find(|&agent| self.is_under_test(agent, playing)).or(ours.next()).into_iter().collect()
            }
        }
    }
}
