//! The match as it was before an edit, kept in step beside the new one.

use std::time::{Duration, Instant};

use hivestate_sim::{AgentId, Input, Summary, Take, Ticks};

use crate::server::room::Room;
use crate::server::workshop_protocol::ComparisonCard;
use crate::words::{clock, in_words};

/// How far the two are played out, in a game that has no usual length of its own.
const HORIZON_SECONDS: f32 = 600.0;
/// Of each beat, this much is left for other rooms and for the page's requests.
const SPARE: Duration = Duration::from_millis(15);
const MOST_GHOSTS: u32 = 64;

pub(super) struct Comparison {
    pub forked_at: Ticks,
    /// The old one as it stood, to go back to, and a copy that keeps in step.
    pub original: Take,
    old: Take,
    /// Copies of the old and the new, on their way to the horizon.
    futures: [Take; 2],
    horizon: Ticks,
}

impl Comparison {
    pub fn new(old: Take, new: &Take) -> Option<Self> {
        let forked_at = new.playing().now();
        let horizon =
            forked_at + Ticks::from_seconds(new.game().info.default_seconds.unwrap_or(HORIZON_SECONDS));
        Some(Self {
            forked_at,
            futures: [old.snapshot()?, new.snapshot()?],
            old: old.snapshot()?,
            original: old,
            horizon,
        })
    }

    fn is_played_out(&self) -> bool {
        self.futures.iter().all(|future| future.is_finished() || future.playing().now() >= self.horizon)
    }

    pub fn card(&self, new: &Take, watched: Option<AgentId>) -> ComparisonCard {
        let (mut now, old) = (rows([&self.old, new]), self.old.playing());
        if let Some(agent) = watched.filter(|agent| agent.index() < new.playing().agents()) {
            let [before, after] = [old, new.playing()]
                .map(|it| Some(it.state(agent)).filter(|it| !it.is_empty()).unwrap_or("none".into()));
            now.insert(1, [new.playing().agent_name(agent), before, after]);
        }
        let in_play = (0..MOST_GHOSTS)
            .map_while(|agent| old.agent(AgentId(agent)))
            .filter(|(role, _)| role.life.is_some());
        ComparisonCard {
            forked_at: self.forked_at.0,
            now,
            finally: self.is_played_out().then(|| rows(self.futures.each_ref())),
            ghosts: in_play.map(|(_, whereabouts)| whereabouts.at).collect(),
        }
    }
}

/// Past the inputs of those who played, their agents go back to the minds.
fn play_until(take: &mut Take, goal: Ticks, deadline: Instant) {
    let mut is_handed_back = false;
    while take.playing().now() < goal && !take.is_finished() {
        if take.playing().now() == take.end() && !std::mem::replace(&mut is_handed_back, true) {
            take.piloted().into_iter().for_each(|agent| _ = take.apply(Input::Pilot(agent, false)));
        }
        take.tick();
        if Instant::now() >= deadline {
            break;
        }
    }
}

fn rows(takes: [&Take; 2]) -> Vec<[String; 3]> {
    let summaries = takes.map(|take| take.playing().summary());
    let row = |name: &str, cell: &dyn Fn(&Summary) -> String| {
        [name.replace('_', " "), cell(&summaries[0]), cell(&summaries[1])]
    };
    let outcomes = summaries[1]
        .outcome
        .keys()
        .map(|name| row(name, &|it| it.outcome.get(name).map(in_words).unwrap_or_default()));
    let events = takes[1]
        .game()
        .info
        .notable_events
        .iter()
        .map(|kind| row(kind, &|it| it.events.get(kind).unwrap_or(&0).to_string()));
    [row("time", &|it| clock(it.ticks))].into_iter().chain(outcomes).chain(events).collect()
}

impl Room {
    pub(in crate::server::room) fn keep_comparing(&mut self, deadline: Instant) {
        let (Some(comparison), Some(take), None) =
            (&mut self.workshop.comparison, &self.take, self.workshop.goal)
        else {
            return;
        };
        let (now, was_played_out) = (take.playing().now(), comparison.is_played_out());
        if comparison.old.playing().now() != now {
            let before = comparison.old.playing().now();
            comparison.old.approach(now);
            play_until(&mut comparison.old, now, deadline);
            self.has_news |= comparison.old.playing().now() != before;
        }
        comparison
            .futures
            .iter_mut()
            .for_each(|future| play_until(future, comparison.horizon, deadline - SPARE));
        self.has_news |= comparison.is_played_out() != was_played_out;
    }

    pub(super) fn end_comparison(&mut self, member: usize, keeps_new: bool) {
        let Some(Comparison { original: old, forked_at, .. }) =
            self.workshop.comparison.take().filter(|_| !keeps_new)
        else {
            return;
        };
        let (seat, brains) = (self.members[member].agent.filter(|_| self.seats > 0), old.playing().brains());
        for (mind, brain) in self.workshop.minds.iter_mut().zip(brains) {
            mind.edit = Some(brain.clone()).filter(|brain| *brain != mind.saved);
        }
        (self.take, self.members[member].agent) = (Some(old), seat);
        self.workshop.edition += 1;
        self.jump_to(forked_at);
        self.watch(member, self.members[member].watched);
    }
}
