//! Finds the first think at which an edited brain would have chosen otherwise.
//!
//! Only the thinks of the edition that was edited count, or each edit would find the difference that the last one made.
//! Up to that think it would have been given the very senses that were recorded. After it, nothing can be known.

use std::collections::BTreeMap;
use std::sync::Arc;

use hivestate_brain::{Brain, Machine};
use hivestate_sim::AgentId;

use super::translation::Translation;
use super::{Replayed, choices_in_words, load, record_of, think_again};
use crate::format::{Deed, Note, Think};
use crate::history::{Cursor, Edition, SharedHistory};

/// An edited brain that is being tried on the past, a frame at a time.
pub struct WhatIf {
    original: Arc<Edition>,
    translation: Translation,
    brain: Brain,
    cursor: Cursor,
    first_frame: u32,
    last_frame: u32,
    /// By agent. Each runs the edited brain.
    machines: BTreeMap<u32, Machine>,
    thinks: u64,
}

/// What came of trying an edited brain.
pub struct Finding {
    /// One or two sentences.
    pub text: String,
    /// The frame and the agent of the think that they are about.
    pub think: Option<(u32, AgentId)>,
}

impl WhatIf {
    pub(crate) fn new(history: &SharedHistory, original: Arc<Edition>, brain: Brain) -> Self {
        let cursor = Cursor::before(history, original.first_frame);
        Self {
            translation: Translation::new(&original.brain, &brain),
            brain,
            first_frame: original.first_frame.max(cursor.cast.frame + 1),
            last_frame: history.read().latest.frame,
            original,
            cursor,
            machines: BTreeMap::new(),
            thinks: 0,
        }
    }

    /// How much of the past it has been through, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let done = (self.cursor.cast.frame + 1).saturating_sub(self.first_frame) as f32;
        (done / (self.last_frame + 1).saturating_sub(self.first_frame).max(1) as f32).min(1.0)
    }

    /// Tries one more frame, and gives the finding once there is one.
    pub fn advance(&mut self) -> Option<Finding> {
        let skips = self.cursor.skips;
        let frame = self.cursor.next_until(self.last_frame);
        if self.cursor.skips != skips {
            self.machines.clear();
        }
        let Some(frame) = frame else { return Some(self.no_difference()) };
        for note in &frame.notes {
            if let Note::Left { agent } = note {
                self.machines.remove(agent);
            }
        }
        for think in &frame.thinks {
            if think.edition == self.original.number
                && let Some(text) = self.compare(think)
            {
                return Some(Finding { text, think: Some((frame.number, AgentId(think.agent))) });
            }
        }
        None
    }

    fn no_difference(&self) -> Finding {
        let mut text = format!(
            "The edited brain would have chosen the same in all {} thinks, from frame {} to {}.",
            self.thinks, self.first_frame, self.last_frame
        );
        if self.cursor.skips > 0 {
            text.push_str(" Some frames were forgotten before their turn. Pause the game to try them all.");
        }
        Finding { text, think: None }
    }

    /// Says how the edited brain differs in this think, if it does.
    fn compare(&mut self, think: &Think) -> Option<String> {
        let record = record_of(think)?;
        let translation = &self.translation;
        let percept = translation.percept(&record.percept);
        let senses = Replayed::translated(&percept, think.here, translation);
        // An edit that has changed only variables so far must keep them, so a key frame does not start it afresh.
        if let Some(start) = &think.start
            && (start.is_change || !self.machines.contains_key(&think.agent))
        {
            self.machines.insert(think.agent, load(start, &self.brain, &senses)?);
        }
        let deeds = think_again(self.machines.get_mut(&think.agent)?, &record, &senses);
        self.thinks += 1;

        let cast = &self.cursor.cast;
        let agent = &cast.member(think.agent)?.name;
        let when = || format!("frame {}, at {:.2} s", cast.frame, cast.seconds);
        if let Some(lack) = senses.lack_in_words(self.brain.vocabulary()) {
            return Some(format!(
                "The edited brain chooses the same until {}. There {agent} would need {lack}, which was not recorded.",
                when()
            ));
        }
        let recorded = record.deeds.iter().filter(is_choice).map(|deed| translation.choice(deed));
        if recorded.eq(deeds.iter().filter(is_choice).cloned().map(Some)) {
            return None;
        }
        Some(format!(
            "The edited brain would first have chosen otherwise in {}. There {agent} chose `{}`, and would have chosen `{}`.",
            when(),
            choices_in_words(&record.deeds, &self.original.brain, &senses),
            choices_in_words(&deeds, &self.brain, &senses)
        ))
    }
}

/// Which rule or node led to it does not count. Nor does entering the file itself, which is state 0.
fn is_choice(deed: &&Deed) -> bool {
    matches!(deed, Deed::Entered(1..) | Deed::Action(_) | Deed::Tell(_))
}
