//! Says what went wrong with one step of an expectation, and when to look. The match must be over.

use hivestate_brain::{Brain, closest};
use hivestate_sim::{AgentId, AnyMatch, Take, Ticks};

use super::complaint::{Complaint, list_in_words, times_in_words};
use super::judge::{Judge, Tally};
use super::lives::Moment;
use super::nodes;
use super::tick::Occurrence;
use crate::scenario::expectation::{Comparisons, Deed, Subject, When};

const LONGEST_STORY: usize = 8;
/// How many other kinds of event a failure with a label names.
const LONGEST_BRIEF_STORY: usize = 3;

/// A name that means nothing fails even a `never`, so that a slip of the pen cannot pass.
pub(super) fn about_names(
    judge: &Judge,
    playing: &dyn AnyMatch,
    brains: &[Option<Brain>],
) -> Option<Complaint> {
    let Some((role, _)) = judge.agents.first().and_then(|&agent| playing.agent(agent)) else {
        return Some(Complaint::from_the_start("there is no such agent".into()));
    };
    let words = match (&judge.conduct.deed, &brains[role.side]) {
        (Deed::Enters(state) | Deed::EndsIn(state), Some(brain)) if brain.state_named(state).is_none() => {
            about_unknown_state(state, brain)
        }
        (Deed::Node(_, name), brain) if judge.nodes.is_empty() => {
            nodes::complaint_about(name, brain.as_ref())
        }
        (Deed::Emits(kind, Some(comparisons)), _) => about_unknown_values(judge, kind, comparisons, playing)?,
        _ => return None,
    };
    Some(Complaint::from_the_start(words))
}

/// What is wrong with a step that has begun.
pub(super) fn about_conduct(judge: &Judge, take: &Take) -> Option<Complaint> {
    let playing = take.playing();
    let mut complaint = if let Some(complaint) = about_unchecked_condition(judge, playing) {
        complaint
    } else if let Some(excess) = &judge.excess {
        about_too_many(judge, excess, playing)
    } else if judge.done.is_none() && judge.conduct.times.least > 0 {
        about_too_few(judge, take)
    } else {
        return None;
    };
    let first = *judge.agents.first()?;
    if let Deed::Node(_, name) = &judge.conduct.deed {
        let agent = playing.agent_name(first);
        complaint.story.push(format!("for {agent}, `{name}` {}", judge.node_story.in_words()));
        return Some(complaint);
    }
    let agent = complaint.moment.agent.unwrap_or(first);
    let states = states_entered(agent, take);
    if !states.is_empty() {
        complaint.story.insert(0, format!("{} entered {}", playing.agent_name(agent), states.join(", ")));
    }
    Some(complaint)
}

/// A condition must not pass only because it could not be asked.
fn about_unchecked_condition(judge: &Judge, playing: &dyn AnyMatch) -> Option<Complaint> {
    let Deed::Meets(requirement) = &judge.conduct.deed else { return None };
    let watch = &judge.conditions;
    if let Some((tick, overrun)) = watch.overrun {
        let words = format!("the condition takes more than the {} operations of a think", overrun.budget);
        return Some(Complaint::new(words, Moment { tick, agent: None }));
    }
    let words = match requirement.when {
        When::Sometime | When::Always
            if !watch.has_had_a_tick && deadline(judge, playing) < playing.now() =>
        {
            "its times left no tick on which to check it".into()
        }
        When::Sometime | When::Always if !watch.has_had_a_tick => {
            format!("the match ended at {:.2} s, before it could be checked", playing.now().seconds())
        }
        When::Sometime | When::Always | When::Never if watch.has_had_a_tick && !watch.has_had_an_agent => {
            "it was not in play at any of those times".into()
        }
        _ => return None,
    };
    Some(Complaint::new(words, Moment { tick: deadline(judge, playing), agent: None }))
}

fn about_too_many(judge: &Judge, excess: &Occurrence, playing: &dyn AnyMatch) -> Complaint {
    let seconds = excess.instant.tick.seconds();
    let key = judge.tally_key(excess.agent);
    let who = name_or_it(key, playing);
    let words = match (&judge.conduct.deed, &excess.values) {
        (Deed::Meets(requirement), _) if requirement.when == When::Finally => {
            format!("at the end, {}", values_of(excess, judge, playing))
        }
        (Deed::Meets(_), _) => format!("at {seconds:.2} s, {}", values_of(excess, judge, playing)),
        _ if judge.conduct.times.most != Some(0) => {
            let times = times_in_words(judge.tallies[&key].count);
            format!("{who} did {times}, and went over the limit at {seconds:.2} s")
        }
        (_, Some(values)) => format!("{who} did, at {seconds:.2} s, with {values}"),
        (_, None) => format!("{who} did, at {seconds:.2} s"),
    };
    Complaint::new(words, excess.moment())
}

fn about_too_few(judge: &Judge, take: &Take) -> Complaint {
    let playing = take.playing();
    let least = judge.conduct.times.least;
    let tally_of = |key| judge.tallies.get(&key).cloned().unwrap_or_default();
    let mut keys = judge.agents.iter().map(|&agent| judge.tally_key(Some(agent)));
    let key = keys.find(|&key| tally_of(key).count < least).flatten();
    let Tally { count, early, late, nearest } = tally_of(key);
    let who = name_or_it(key, playing);
    let mut moment =
        Moment { tick: deadline(judge, playing), agent: key.or(nearest.map(|(_, agent)| agent)) };
    let words = if count > 0 {
        format!("{who} did only {}", times_in_words(count))
    } else if let Some(late) = late.filter(|_| least == 1) {
        moment.agent = late.agent;
        format!("{who} did not in time, but only at {:.2} s", late.instant.tick.seconds())
    } else if let Some((gap, _)) = nearest {
        format!("{who} did not, and came no nearer than {gap:.1} units")
    } else if let Some(early) = early {
        format!("{who} did so only too early, at {:.2} s", early.seconds())
    } else if let Some(nearest) = judge.conditions.nearest.get(&key) {
        let values = values_of(&nearest.occurrence, judge, playing);
        let seconds = nearest.occurrence.instant.tick.seconds();
        if nearest.has_varied {
            moment = nearest.occurrence.moment();
            format!("it never held, and came nearest at {seconds:.2} s, when {values}")
        } else {
            format!("it never held, and came no nearer than at {seconds:.2} s, when {values}")
        }
    } else if let Deed::EndsIn(_) = judge.conduct.deed {
        format!("{who} did not{}", last_state(key.unwrap_or(judge.agents[0]), playing))
    } else {
        format!("{who} did not")
    };
    let mut complaint = Complaint::new(words, moment);
    if let Deed::Emits(kind, _) = &judge.conduct.deed {
        add_what_was_emitted(
            &mut complaint,
            &judge.events.misses(key),
            &judge.events.others(key, kind, &take.game().info),
        );
    }
    complaint
}

fn add_what_was_emitted(complaint: &mut Complaint, misses: &[String], others: &[String]) {
    if !misses.is_empty() {
        complaint.story.push(format!("it emitted that event {}", misses.join(", ")));
    }
    complaint.story.push(match others {
        [] => "it emitted no other event".into(),
        _ if misses.is_empty() => format!("it emitted {}", list_in_words(others)),
        _ => format!("it also emitted {}", list_in_words(others)),
    });
    if let Some(nearest) = misses.first() {
        complaint.brief_story = format!("; the nearest was {nearest}");
    } else if !others.is_empty() {
        let first_few = &others[..others.len().min(LONGEST_BRIEF_STORY)];
        complaint.brief_story = format!("; it emitted {}", list_in_words(first_few));
    }
}

/// The values of a condition, and whose they are if there is any doubt.
fn values_of(occurrence: &Occurrence, judge: &Judge, playing: &dyn AnyMatch) -> String {
    let values = occurrence.values.as_deref().unwrap_or_default();
    match (occurrence.agent, &judge.conduct.subject) {
        (Some(agent), Subject::Anybody | Subject::Everybody) => {
            format!("{values} ({})", playing.agent_name(agent))
        }
        _ => values.into(),
    }
}

fn last_state(agent: AgentId, playing: &dyn AnyMatch) -> String {
    match playing.state(agent).as_str() {
        "" => ", but in no state".into(),
        state => format!(", but in {state}"),
    }
}

fn name_or_it(agent: Option<AgentId>, playing: &dyn AnyMatch) -> String {
    agent.map_or("it".into(), |agent| playing.agent_name(agent))
}

fn deadline(judge: &Judge, playing: &dyn AnyMatch) -> Ticks {
    judge.deadline().map_or(playing.now(), |deadline| deadline.min(playing.now()))
}

fn about_unknown_state(name: &str, brain: &Brain) -> String {
    let complaint = format!("the brain has no state `{name}`");
    if !nodes::named(brain, name).is_empty() {
        return format!("{complaint}: for the node, write `starts {name}` or `ends running {name}`");
    }
    match closest(name, brain.states().map(|state| brain.state_name(state))) {
        Some(close) => format!("{complaint}: did you mean `{close}`?"),
        None => complaint,
    }
}

fn about_unknown_values(
    judge: &Judge,
    kind: &str,
    comparisons: &Comparisons,
    playing: &dyn AnyMatch,
) -> Option<String> {
    if let Some(name) = judge.events.unknown_field(comparisons) {
        return Some(format!("no `{kind}` event had a field `{name}`"));
    }
    let is_agent =
        |name: &str| (0..playing.agents() as u32).any(|agent| playing.agent_name(AgentId(agent)) == name);
    let name = comparisons.agents().find(|name| !is_agent(name))?;
    Some(format!("there is no agent `{name}`"))
}

/// The first few states that an agent entered, each with its time.
fn states_entered(agent: AgentId, take: &Take) -> Vec<String> {
    let timeline = take.entries_after(Ticks(0)).iter();
    let states =
        timeline.filter(|entry| entry.agent == Some(agent.0) && !entry.is_event && !entry.label.is_empty());
    let first_states = states.take(LONGEST_STORY);
    first_states.map(|entry| format!("{} at {:.2} s", entry.label, Ticks(entry.tick).seconds())).collect()
}
