//! Says what went wrong with an agent's conduct, and when to look.

use hivestate_brain::{Brain, closest};
use hivestate_sim::{AgentId, Take, Ticks};

use super::expectation::{Bound, Deed, Expectation};
use super::judge::Judge;
use super::lives::Moment;
use super::nodes;

const LONGEST_STORY: usize = 8;

/// Why an expectation failed.
pub(super) struct Complaint {
    pub words: String,
    /// What the agent did meanwhile.
    pub story: Option<String>,
    /// With no agent, any that the expectation is about will do.
    pub moment: Moment,
}

impl Complaint {
    pub fn new(words: String, moment: Moment) -> Self {
        Self { words, story: None, moment }
    }

    /// For a failure that no later tick shows better than the first.
    pub fn from_the_start(words: String) -> Self {
        Self::new(words, Moment { tick: Ticks(0), agent: None })
    }

    /// The whole sentence. An expectation with a label is meant for a beginner, so its failure is kept short.
    pub fn in_words(&self, expectation: &Expectation) -> String {
        match (&expectation.label, &self.story) {
            (Some(label), _) => format!("{label}: {}", self.words),
            (None, Some(story)) => format!("{}: {}; {story}", expectation.sentence, self.words),
            (None, None) => format!("{}: {}", expectation.sentence, self.words),
        }
    }
}

/// What is wrong, once the match is over. A name that means nothing fails even a `never`, so that a slip of the pen
/// cannot pass.
pub(super) fn about_conduct(judge: &Judge, take: &Take, brains: &[Option<Brain>]) -> Option<Complaint> {
    let playing = take.playing();
    let Some((first, (role, _))) =
        judge.agents.first().and_then(|&agent| Some((agent, playing.agent(agent)?)))
    else {
        return Some(Complaint::from_the_start("there is no such agent".into()));
    };
    match (&judge.conduct.deed, &brains[role.side]) {
        (Deed::Enters(state) | Deed::EndsIn(state), Some(brain)) if brain.state_named(state).is_none() => {
            return Some(Complaint::from_the_start(about_unknown_state(state, brain)));
        }
        (Deed::Node(_, name), brain) if judge.nodes.is_empty() => {
            return Some(Complaint::from_the_start(nodes::complaint_about(name, brain.as_ref())));
        }
        _ => {}
    }
    let mut complaint = match judge.conduct.times {
        Bound::AtLeast(least) => about_too_few(judge, least, playing.now())?,
        Bound::AtMost(most) => about_too_many(judge, most)?,
    };
    if let Deed::Node(_, name) = &judge.conduct.deed {
        let agent = playing.agent_name(first);
        complaint.story = Some(format!("for {agent}, `{name}` {}", judge.node_story.in_words()));
        return Some(complaint);
    }
    let agent = complaint.moment.agent.unwrap_or(first);
    let story = story_of(agent, take);
    if !story.is_empty() {
        complaint.story = Some(format!("{} entered {}", playing.agent_name(agent), story.join(", ")));
    }
    Some(complaint)
}

fn about_too_few(judge: &Judge, least: u32, end: Ticks) -> Option<Complaint> {
    let findings = &judge.findings;
    let deadline = end.min(*judge.conduct.window.end());
    let words = match (findings.count, findings.late, findings.nearest) {
        (count, ..) if count >= least => return None,
        (0, Some(late), _) if least == 1 => {
            format!("it did not in time, but only at {:.2} s", late.tick.seconds())
        }
        (0, _, Some((gap, _))) => format!("it did not, and came no nearer than {gap:.1} units"),
        (0, ..) => "it did not".into(),
        (count, ..) => format!("it did only {}", times_in_words(count)),
    };
    let agent = findings.late.and_then(|late| late.agent).or(findings.nearest.map(|(_, agent)| agent));
    Some(Complaint::new(words, Moment { tick: deadline, agent }))
}

fn about_too_many(judge: &Judge, most: u32) -> Option<Complaint> {
    let moment = judge.findings.excess?;
    let seconds = moment.tick.seconds();
    let words = if most == 0 {
        format!("it did, at {seconds:.2} s")
    } else {
        format!("it did {}, and went over the limit at {seconds:.2} s", times_in_words(judge.findings.count))
    };
    Some(Complaint::new(words, moment))
}

fn times_in_words(count: u32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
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

/// The first few states that an agent entered, each with its time.
fn story_of(agent: AgentId, take: &Take) -> Vec<String> {
    let timeline = take.entries_after(Ticks(0)).iter();
    let states =
        timeline.filter(|entry| entry.agent == Some(agent.0) && !entry.is_event && !entry.label.is_empty());
    let first_states = states.take(LONGEST_STORY);
    first_states.map(|entry| format!("{} at {:.2} s", entry.label, Ticks(entry.tick).seconds())).collect()
}
