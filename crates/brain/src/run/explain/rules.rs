//! What became of each rule, and how the options of each `best` scored.

use super::Witness;
use crate::notes::{OptionNote, TestNote};
use crate::program::{Rule, Wait};
use crate::run::choose::Prospect;
use crate::run::machine::Think;
use crate::{BestVerdict, Effect, Factor, Fate, Message, OptionVerdict, Senses, Verdict};

impl<S: Senses + ?Sized, E: FnMut(Effect)> Think<'_, S, E, Witness> {
    /// A verdict for each `on` rule of an active state whose message or event did not arrive.
    pub(super) fn unheard(&mut self, messages: &[Message]) -> Vec<Verdict> {
        let program = self.program;
        let mut verdicts = Vec::new();
        for (rule, note) in program.all_rules().zip(&program.notes.rules) {
            let Some(awaited) = note.message else { continue };
            let has_arrived = match program.event_of(awaited) {
                Some(awaited) => self.senses.events().iter().any(|event| event.id() == awaited),
                None => messages.iter().any(|message| message.id() == awaited),
            };
            if self.is_active(rule.state) && !has_arrived {
                verdicts.push(Verdict {
                    rule: rule.id.0,
                    line: rule.line,
                    fate: Fate::Unheard,
                    terms: vec![self.with_values(note.span.clone(), &[])],
                    definitions: Vec::new(),
                });
            }
        }
        verdicts
    }

    pub(super) fn verdict(&mut self, rule: &Rule, prospect: Prospect) -> Verdict {
        let note = &self.program.notes.rules[rule.id.index()];
        let seconds_left = match rule.wait {
            Wait::None => 0.0,
            Wait::For { timer } | Wait::After { timer } => {
                self.memory.deadlines[timer as usize] - self.memory.now
            }
        };
        let fate = if !self.test(rule.guard) || seconds_left.is_infinite() {
            note.option.as_ref().and_then(|option| self.outscored(option)).unwrap_or(Fate::False)
        } else if seconds_left > 0.0 {
            Fate::Waiting { seconds: seconds_left as f32 }
        } else {
            match prospect {
                Prospect::Hold(_) => Fate::Held,
                Prospect::Fire(_) => Fate::Fired,
                Prospect::BeatenBy(rival) => Fate::Beaten { line: rival.line },
            }
        };
        let spelled = self.spell(note.span.clone(), &[], note.guard.as_ref());
        Verdict {
            rule: rule.id.0,
            line: rule.line,
            fate,
            terms: spelled.terms,
            definitions: spelled.definitions,
        }
    }

    /// The fate of an option that has not won, unless it does not even count.
    fn outscored(&mut self, option: &OptionNote) -> Option<Fate> {
        let options = &self.program.bests[option.best].options;
        self.score_that_counts(&options[option.position])?;
        let winner = self.winner(option.best as u32)?;
        Some(Fate::Outscored { line: options[usize::from(winner)].line })
    }

    /// How a `best` came out, if this rule is its first option.
    pub(super) fn best_starting_at(&mut self, rule: &Rule) -> Option<BestVerdict> {
        let program = self.program;
        let notes = &program.notes.rules[rule.id.index()..];
        let first = notes[0].option.as_ref().filter(|option| option.position == 0)?;
        let best = &program.bests[first.best];
        let margin = self.margin(best);
        let winner = self.winner(first.best as u32).map(usize::from);
        let mut options = Vec::new();
        for (option, note) in best.options.iter().zip(notes.iter().filter_map(|note| note.option.as_ref())) {
            options.push(OptionVerdict {
                rule: rule.id.0 + note.position as u32,
                line: option.line,
                target: option.target.map(|state| program.state_names[state.index()].clone()),
                score: self.word(option.score).number(),
                margin: if self.gains_margin(option) { margin } else { 0.0 },
                counts: self.score_that_counts(option).is_some(),
                is_winner: winner == Some(note.position),
                factors: note.factors.iter().filter_map(|factor| self.factor(factor)).collect(),
            });
        }
        Some(BestVerdict { line: best.line, margin, options })
    }

    fn factor(&mut self, factor: &TestNote) -> Option<Factor> {
        if !self.take_room(factor.span.len()) {
            return None;
        }
        Some(Factor {
            text: self.test_with_values(factor).to_string(),
            value: self.word(factor.node).number(),
        })
    }
}
