//! What is left of the names once they are matched: positions.

use std::ops::Range;

use crate::{ActionId, FieldId, QueryId, SenseId, Value, limits};

/// For each word of one brain, the game's word of that name. Its methods panic at an identifier that the brain lacks.
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) senses: Vec<Link>,
    pub(super) fields: Vec<Link>,
    pub(super) questions: Vec<Link>,
    pub(super) actions: Vec<Link>,
}

impl Table {
    /// The game's sense.
    #[inline]
    pub fn sense(&self, sense: SenseId) -> &Link {
        &self.senses[sense.index()]
    }

    /// The game's sense for each of the brain's, in the brain's order.
    #[inline]
    pub fn senses(&self) -> &[Link] {
        &self.senses
    }

    /// The game's field.
    #[inline]
    pub fn field(&self, field: FieldId) -> &Link {
        &self.fields[field.index()]
    }

    /// The game's question.
    #[inline]
    pub fn question(&self, question: QueryId) -> &Link {
        &self.questions[question.index()]
    }

    /// The game's action.
    #[inline]
    pub fn action(&self, action: ActionId) -> &Link {
        &self.actions[action.index()]
    }
}

/// Ties one word of a brain to one of the game's. The two may number the options of a choice differently, so every
/// value must pass through it.
#[derive(Clone, Debug, Default)]
pub struct Link {
    pub(super) index: usize,
    pub(super) span: Range<usize>,
    pub(super) result: Renumbering,
    pub(super) parameters: Vec<Renumbering>,
}

impl Link {
    /// The position of the game's word among those of its sort, in the order in which they were added.
    #[inline]
    pub fn index(&self) -> usize {
        self.index
    }

    /// The bytes of the brain's text that declare the word, for an error that the game finds later.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The game's value of a sense, a field or an answer, as the brain knows it.
    #[inline]
    pub fn to_brain(&self, value: Value) -> Value {
        self.result.apply(value)
    }

    /// The brain's arguments of an action or a question, as the game knows them. The rest are absent.
    #[inline]
    #[doc(hidden)]
    pub fn to_game(&self, arguments: &[Value]) -> [Value; limits::ARGUMENTS] {
        let mut values = [Value::Absent; limits::ARGUMENTS];
        for ((value, &argument), parameter) in values.iter_mut().zip(arguments).zip(&self.parameters) {
            *value = parameter.apply(argument);
        }
        values
    }
}

/// For each option of a choice, its position in another. It is empty for any other type.
#[derive(Clone, Debug, Default)]
pub(super) struct Renumbering(Box<[Option<u16>]>);

impl Renumbering {
    pub fn between(from: &[impl AsRef<str>], to: &[impl AsRef<str>]) -> Self {
        let position_of = |name: &str| to.iter().position(|option| option.as_ref() == name);
        Self(from.iter().map(|option| Some(position_of(option.as_ref())? as u16)).collect())
    }

    /// An option that the other side lacks is absent.
    #[inline]
    pub fn apply(&self, value: Value) -> Value {
        let Value::Choice(option) = value else { return value };
        self.0.get(usize::from(option)).copied().flatten().map_or(Value::Absent, Value::Choice)
    }
}
