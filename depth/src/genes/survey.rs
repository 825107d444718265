//! Watches a few matches, to learn which values each sense and field takes.

use std::collections::BTreeMap;

use hivestate_brain::{FieldId, SenseId, Senses, ThingId, Type, Value, Vocabulary};
use hivestate_sim::{AnyMatch, Dice, Ticks};

use super::Luck;

/// It looks on every third tick, which includes each think of a game that thinks on every sixth.
const STRIDE: u32 = 3;
const LOOKS_FOR: Ticks = Ticks(120 * Ticks::SECOND.0);
const AGENTS_FOLLOWED: usize = 4;

/// What agents sensed.
pub struct Survey {
    pub(super) vocabulary: Vocabulary,
    /// In the order of the vocabulary.
    pub(super) senses: Vec<Sensed>,
    /// The distance to the farthest place that was sensed.
    pub(super) farthest: f32,
    /// The length of the longest match.
    pub longest: Ticks,
}

#[derive(Clone)]
pub(super) struct Sensed {
    pub values: Values,
    /// The fields of the things in it, in the order of the vocabulary.
    pub fields: Vec<Values>,
}

/// The values that one word took.
#[derive(Clone, Debug, Default)]
pub(super) struct Values {
    /// How often each was seen, in tenths. True is 1, an option is its position, and anything else is 0.
    counts: BTreeMap<i32, u32>,
    pub was_absent: bool,
}

impl Survey {
    pub fn new(vocabulary: Vocabulary) -> Self {
        let fields = vec![Values::default(); vocabulary.fields().len()];
        let senses = vec![Sensed { values: Values::default(), fields }; vocabulary.senses().len()];
        Self { vocabulary, senses, farthest: 0.0, longest: Ticks(0) }
    }

    /// Plays a match to its end, and notes what one side senses.
    pub fn watch(&mut self, playing: &mut dyn AnyMatch, side: usize) {
        while !playing.is_over() {
            if playing.now() < LOOKS_FOR && playing.now().0.is_multiple_of(STRIDE) {
                let mut agents = 0;
                playing.sense(side, &mut |_, senses| {
                    agents += 1;
                    if agents <= AGENTS_FOLLOWED {
                        self.note(senses);
                    }
                });
            }
            playing.tick();
        }
        self.longest = self.longest.max(playing.now());
    }

    fn note(&mut self, senses: &dyn Senses) {
        let [here_x, here_y] = senses.here();
        for (position, (noun, sensed)) in self.vocabulary.senses().iter().zip(&mut self.senses).enumerate() {
            let sense = SenseId::new(position);
            let value = match noun.ty {
                Type::Things => senses.listed(sense, 0).into(),
                Type::Places => senses.listed_place(sense, 0).into(),
                _ => senses.sense(sense),
            };
            sensed.values.note(value);
            if noun.ty == Type::Things {
                for thing in (0..).map_while(|position| senses.listed(sense, position)) {
                    sensed.note_fields(senses, thing);
                }
            } else if let Value::Thing(thing) = value {
                sensed.note_fields(senses, thing);
            } else if let Value::Point([x, y]) = value {
                let distance = ((x - here_x) * (x - here_x) + (y - here_y) * (y - here_y)).sqrt();
                self.farthest = self.farthest.max(distance);
            }
        }
    }
}

impl Sensed {
    fn note_fields(&mut self, senses: &dyn Senses, thing: ThingId) {
        for (position, values) in self.fields.iter_mut().enumerate() {
            values.note(senses.field(thing, FieldId::new(position)));
        }
    }
}

impl Values {
    pub fn was_present(&self) -> bool {
        !self.counts.is_empty()
    }

    pub fn varied(&self) -> bool {
        self.counts.len() > 1
    }

    /// Whether it took only a few whole values, as a count of kits does.
    pub fn is_small_count(&self) -> bool {
        self.counts.len() <= 8 && self.counts.keys().all(|tenths| tenths % 10 == 0)
    }

    /// A number to compare it with: one that it often had, or else any in its range.
    pub fn draw(&self, dice: &mut Dice) -> f32 {
        let counts: Vec<_> = self.counts.iter().collect();
        if dice.chance(0.4)
            && let Some(&(&tenths, _)) = dice.weighted(&counts, |&(_, &count)| count as f32)
        {
            return tenths as f32 / 10.0;
        }
        let (lowest, highest) = self.range();
        dice.between(lowest, highest)
    }

    fn range(&self) -> (f32, f32) {
        let value = |tenths: Option<&i32>| tenths.map_or(0.0, |&tenths| tenths as f32 / 10.0);
        (value(self.counts.keys().next()), value(self.counts.keys().next_back()))
    }

    fn note(&mut self, value: Value) {
        let number = match value {
            Value::Absent => {
                self.was_absent = true;
                return;
            }
            Value::Bool(truth) => f32::from(truth),
            Value::Number(number) => number,
            Value::Choice(option) => f32::from(option),
            _ => 0.0,
        };
        *self.counts.entry((number * 10.0).round() as i32).or_default() += 1;
    }
}
