//! The names and the types of a game's words.

use super::matching::Matcher;
use super::{Kind, Table};
use crate::notes::Role;
use crate::{Brain, Problems};

/// The names and the types of all that a game offers, with none of its code.
#[derive(Clone, Debug, Default)]
pub struct Signatures {
    senses: Vec<Signature>,
    fields: Vec<Signature>,
    questions: Vec<Signature>,
    actions: Vec<Signature>,
}

#[derive(Clone, Debug)]
pub(super) struct Signature {
    pub name: String,
    pub parameters: Vec<Kind>,
    /// An action has none.
    pub result: Option<Kind>,
    pub is_optional: bool,
}

impl Signature {
    pub fn new(name: &str, parameters: &[Kind], result: Option<Kind>) -> Self {
        Self { name: name.into(), parameters: parameters.into(), result, is_optional: false }
    }
}

impl Signatures {
    /// Adds a sense. A brain must declare an optional bool, number or choice as `optional`.
    pub fn add_sense(&mut self, name: &str, kind: Kind, is_optional: bool) {
        self.senses.push(Signature { is_optional, ..Signature::new(name, &[], Some(kind)) });
    }

    /// Adds a field of things.
    pub fn add_field(&mut self, name: &str, kind: Kind) {
        self.fields.push(Signature::new(name, &[], Some(kind)));
    }

    /// Adds a question, which a brain declares with `query`.
    pub fn add_question(&mut self, name: &str, parameters: &[Kind], answer: Kind) {
        self.questions.push(Signature::new(name, parameters, Some(answer)));
    }

    /// Adds an action.
    pub fn add_action(&mut self, name: &str, parameters: &[Kind]) {
        self.actions.push(Signature::new(name, parameters, None));
    }

    /// Finds the game's word for each that the brain declares, or else gives the line of each that does not fit.
    pub fn bind(&self, brain: &Brain) -> Result<Table, Problems> {
        let mut matcher = Matcher::new(brain);
        let table = self.table(&mut matcher);
        matcher.finish(table)
    }

    pub(super) fn table(&self, matcher: &mut Matcher) -> Table {
        let words = matcher.brain.vocabulary();
        let mut table = Table { senses: vec![], fields: vec![], questions: vec![], actions: vec![] };
        for sense in words.senses() {
            table.senses.push(matcher.link_noun(Role::Sense, sense, &self.senses));
        }
        for field in words.fields() {
            table.fields.push(matcher.link_noun(Role::Field, field, &self.fields));
        }
        for query in words.queries() {
            let answer = Some(query.result);
            table.questions.push(matcher.link_verb(Role::Question, &query.verb, answer, &self.questions));
        }
        for action in words.actions() {
            table.actions.push(matcher.link_verb(Role::Action, action, None, &self.actions));
        }
        table
    }
}
