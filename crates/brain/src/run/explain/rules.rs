//! What became of each rule, and how the options of each `best` scored.

use super::Witness;
use crate::notes::{OptionNote, TestNote};
use crate::program::{BestOption, Rule, Wait};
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
            note.option.as_ref().and_then(|option| self.fate_of_loser(option)).unwrap_or(Fate::False)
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

    /// The fate of an option that has not won, unless its `if` is false.
    fn fate_of_loser(&mut self, option: &OptionNote) -> Option<Fate> {
        let options = &self.program.bests[option.best].options;
        let loser = &options[option.position];
        if self.is_ruled_out(loser) {
            return None;
        }
        if self.score_that_counts(loser).is_none() {
            return Some(Fate::Unscored);
        }
        let winner = self.winner(option.best as u32)?;
        Some(Fate::Outscored { line: options[usize::from(winner)].line })
    }

    fn is_ruled_out(&mut self, option: &BestOption) -> bool {
        option.condition.is_some_and(|condition| !self.word(condition).is_true())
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
            let score = self.word(option.score).number();
            let why_not = match score {
                _ if self.is_ruled_out(option) => Some("its `if` is false"),
                None => Some("its score is absent"),
                Some(..=0.0) => Some("its score is not above 0"),
                Some(_) => None,
            };
            options.push(OptionVerdict {
                rule: rule.id.0 + note.position as u32,
                line: option.line,
                target: option.target.map(|state| program.state_names[state.index()].clone()),
                score,
                margin: if self.gains_margin(option) { margin } else { 0.0 },
                counts: why_not.is_none(),
                why_not: why_not.map(String::from),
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
