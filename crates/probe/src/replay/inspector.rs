//! Explains the thinks of one agent, by playing them from the key frame before.

use std::sync::Arc;

use hivestate_brain::{Machine, limits};
use hivestate_sim::{AgentId, Inspection, Source, Ticks};

use super::{Replayed, load, record_of, think_again};
use crate::format::Think;
use crate::history::{Cursor, Edition, Member, SharedHistory};

/// So many frames before the think on show are explained too, for what they logged and heard.
const FRAMES_RECALLED: u32 = 120;
/// An explanation looks into every guard and copies its text, so it takes many times the work of a think.
const EXPLANATION_BUDGET: u64 = 100 * limits::THINK_BUDGET;
/// A think may ask thousands of questions.
const MOST_ANSWERS_SHOWN: usize = 64;

pub struct Inspector {
    pub inspection: Inspection,
    /// The brain that made the inspected think.
    pub edition: Option<Arc<Edition>>,
    /// What the explanation looked at and the think did not record, as in "the answer to `can_see intruder`".
    pub lack: Option<String>,
    joined_at: u32,
    cursor: Cursor,
    machine: Option<Machine>,
}

impl Inspector {
    /// One that has inspected this agent's last think. An earlier inspector is used again if it is on the way there.
    pub fn at(earlier: Option<Self>, history: &SharedHistory, agent: u32, member: &Member) -> Self {
        let last = member.thought_at.unwrap_or(0);
        let first = last.saturating_sub(FRAMES_RECALLED).max(member.joined_at);
        let is_on_the_way = |earlier: &Self| {
            let frame = earlier.cursor.cast.frame;
            let is_of_this_agent = earlier.inspection.agent == agent && earlier.joined_at == member.joined_at;
            is_of_this_agent && frame <= last && (frame >= first || earlier.cursor.leads_to(first))
        };
        let mut inspector = earlier.filter(is_on_the_way).unwrap_or_else(|| Self {
            inspection: Inspection::new(AgentId(agent)),
            edition: None,
            lack: None,
            joined_at: member.joined_at,
            cursor: Cursor::before(history, first),
            machine: None,
        });
        let mut skips = inspector.cursor.skips;
        while let Some(frame) = inspector.cursor.next_until(last) {
            if std::mem::replace(&mut skips, inspector.cursor.skips) != skips {
                inspector.machine = None;
            }
            for think in frame.thinks_of(agent) {
                inspector.machine = inspector.play(think, frame.number >= first);
            }
        }
        inspector
    }

    /// Gives the machine after the think, unless the record is not enough to play it.
    fn play(&mut self, think: &Think, is_explained: bool) -> Option<Machine> {
        let edition = self.cursor.cast.edition(think.edition)?.clone();
        let record = record_of(think)?;
        let senses = Replayed::new(&record.percept, think.here);
        let mut machine = match &think.start {
            Some(start) => load(start, &edition.brain, &senses)?,
            None => self.machine.take()?,
        };
        if is_explained {
            self.explain(&machine, edition, record.seconds, &senses);
        }
        think_again(&mut machine, &record, &senses);
        Some(machine)
    }

    fn explain(&mut self, machine: &Machine, edition: Arc<Edition>, seconds: f64, senses: &Replayed) {
        let words = edition.brain.vocabulary();
        let explanation = machine.explain_within(EXPLANATION_BUDGET, senses, &senses.messages, seconds);
        self.lack = senses.lack_in_words(words);
        let inspection = &mut self.inspection;
        if self.edition.as_ref().is_none_or(|last| last.number != edition.number) {
            inspection.note_brain(&Source::new(&edition.name, edition.brain.text()));
            inspection.side = Some(edition.side as u32);
        }
        inspection.note_thought(
            Ticks(self.cursor.cast.frame),
            Some(explanation),
            senses,
            &senses.messages,
            words,
        );
        inspection.senses.extend(senses.answers_in_words(words).take(MOST_ANSWERS_SHOWN));
        self.edition = Some(edition);
    }
}
