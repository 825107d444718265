//! What becomes of an edit: it is tried on the past, and it is offered to the game.

use std::sync::Arc;
use std::sync::mpsc::TryRecvError;

use hivestate_brain::Brain;
use hivestate_probe::viewing::{EditAnswer, Edition, Remote, Subject, WhatIf};
use hivestate_sim::Ticks;

use super::Page;
use crate::protocol::{Spot, TrialCard};
use crate::{Budget, Work};

/// After this long without an answer, the person is told why there may be none.
const PATIENCE: Ticks = Ticks(3 * Ticks::SECOND.0);

#[derive(Default)]
pub struct Edits {
    /// There is one until it has a finding.
    trying: Option<WhatIf>,
    card: Option<TrialCard>,
    offers: Vec<Offer>,
}

struct Offer {
    name: String,
    answer: EditAnswer,
    beats: u32,
}

impl Edits {
    pub fn card(&self) -> Option<TrialCard> {
        self.card.clone()
    }

    pub fn try_on_the_past(&mut self, subject: &Subject, original: Arc<Edition>, edited: Brain) {
        self.card = Some(TrialCard { side: original.side, text: progress_in_words(0.0), think: None });
        self.trying = Some(subject.what_if(original, edited));
    }

    pub fn forget_trial(&mut self) {
        self.trying = None;
        self.card = None;
    }

    /// Goes on in what is left of the beat.
    pub fn go_on_trying(&mut self, budget: &mut dyn Budget, page: &mut Page) {
        let (Some(trying), Some(card)) = (&mut self.trying, &mut self.card) else { return };
        if !budget.begin(Work::Judging) {
            return;
        }
        page.has_news = true;
        let mut finding = trying.advance();
        while finding.is_none() && budget.allows_another_tick() {
            finding = trying.advance();
        }
        let Some(finding) = finding else {
            card.text = progress_in_words(trying.progress());
            return;
        };
        card.text = finding.text;
        card.think = finding.think.map(|(frame, agent)| Spot { tick: frame, agent: Some(agent.0) });
        self.trying = None;
    }

    pub fn offer(&mut self, game: &Remote, name: String, brain: Brain) {
        self.offers.push(Offer { answer: game.offer_edit(&name, brain), name, beats: 0 });
    }

    /// Reports the game's answers. Call it on each beat.
    pub fn hear_answers(&mut self, is_following: bool, page: &mut Page) {
        self.offers.retain_mut(|Offer { name, answer, beats }| {
            *beats = beats.saturating_add(1);
            match answer.try_recv() {
                Ok(Ok(())) if is_following => page.remark(format!("The game plays on with the edited {name}.")),
                Ok(Ok(())) => {
                    page.remark(format!("The game has the edited {name} from its next frame. Press Live to play on."));
                }
                Ok(Err(cause)) => page.remark(format!("The game has refused the edit, and keeps the brain that it had: {cause}")),
                Err(TryRecvError::Empty) => {
                    if *beats == PATIENCE.0 {
                        page.remark("The game has not taken the edit yet. It must call its probe's `apply_edits` on every frame.");
                    }
                    return true;
                }
                // A later edit has taken its place.
                Err(TryRecvError::Disconnected) => {}
            }
            false
        });
    }
}

fn progress_in_words(progress: f32) -> String {
    format!("Trying the edited brain on the past: {:.0}%.", progress * 100.0)
}
