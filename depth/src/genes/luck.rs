//! Random choices.

use hivestate_sim::Dice;

/// More ways to draw from [`Dice`].
pub trait Luck {
    /// A position in a list of this length.
    fn position(&mut self, length: usize) -> usize;

    /// Any of these, which must not be empty.
    fn any<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.position(items.len())]
    }

    /// One of these, as likely as its weight says. There is none if no weight is above 0.
    fn weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> f32) -> Option<&'a T>;

    /// A number from `low` up to `high`, and more often a small one.
    fn mostly_small(&mut self, low: f32, high: f32) -> f32;
}

impl Luck for Dice {
    fn position(&mut self, length: usize) -> usize {
        self.below(length as u32) as usize
    }

    fn weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> f32) -> Option<&'a T> {
        let mut left = self.unit() * items.iter().map(&weight).sum::<f32>();
        let mut chosen = None;
        for item in items.iter().filter(|item| weight(item) > 0.0) {
            chosen = Some(item);
            left -= weight(item);
            if left < 0.0 {
                break;
            }
        }
        chosen
    }

    fn mostly_small(&mut self, low: f32, high: f32) -> f32 {
        let share = self.unit();
        low + (high - low) * share * share
    }
}
