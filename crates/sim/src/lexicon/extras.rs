//! The senses and fields that a bot is sent only if it asks for them.

use hivestate_brain::{FieldId, Noun, SenseId};

use super::Lexicon;
use crate::Game;

#[derive(Default)]
pub(crate) struct Extras {
    pub senses: Vec<SenseId>,
    pub fields: Vec<FieldId>,
}

impl<G: Game> Lexicon<G> {
    /// Has these senses and fields sent only to bots that ask for `extras`, as events are. Name those that you add to
    /// a game which already has bots, so that a bot which refuses unknown fields goes on working.
    ///
    /// # Panics
    ///
    /// If a name is that of no sense or field that has been declared.
    pub fn extras(&mut self, names: &[&str]) {
        for &name in names {
            let is_named = |noun: &Noun| noun.name == name;
            if let Some(index) = self.declared.senses().iter().position(is_named) {
                self.extras.senses.push(SenseId::new(index));
            } else if let Some(index) = self.declared.fields().iter().position(is_named) {
                self.extras.fields.push(FieldId::new(index));
            } else {
                panic!("no sense or field `{name}` has been declared");
            }
        }
    }

    pub(crate) fn extra_words(&self) -> &Extras {
        &self.extras
    }
}
