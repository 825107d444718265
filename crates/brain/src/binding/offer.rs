//! All that a game offers to brains, as functions of its world.

use std::sync::Arc;

use super::matching::Matcher;
use super::{Arguments, Binding, Constructor, Convert, Listed, Signatures};
use crate::notes::Role;
use crate::{Brain, Problems, ThingId, Type, Value};

/// It is given a position in a list, which any other sense ignores.
type ReadSense<W> = dyn Fn(&W, ThingId, usize) -> Option<Value> + Send + Sync;
type ReadField<W> = dyn Fn(&W, ThingId) -> Value + Send + Sync;
type Answer<W> = dyn Fn(&W, ThingId, &[Value]) -> Value + Send + Sync;
type MakeAction<A> = dyn Fn(&[Value]) -> Option<A> + Send + Sync;
type ReadPosition<W> = dyn Fn(&W, ThingId) -> Option<[f32; 2]> + Send + Sync;
type ReadName<W> = dyn Fn(&W, ThingId) -> Option<&str> + Send + Sync;

/// The senses, fields, questions and actions of a game, by name and in any order. A brain may use any part of it.
///
/// `W` is the game's world, in which agents and all else are known by a [`ThingId`]. `A` is the game's type of actions.
pub struct Offer<W, A> {
    signatures: Signatures,
    pub(super) senses: Vec<Arc<ReadSense<W>>>,
    pub(super) fields: Vec<Arc<ReadField<W>>>,
    pub(super) questions: Vec<Arc<Answer<W>>>,
    pub(super) actions: Vec<Arc<MakeAction<A>>>,
    pub(super) position: Option<Arc<ReadPosition<W>>>,
    pub(super) name: Option<Arc<ReadName<W>>>,
}

impl<W, A> Offer<W, A> {
    /// An offer of nothing yet.
    pub fn new() -> Self {
        Self {
            signatures: Signatures::default(),
            senses: Vec::new(),
            fields: Vec::new(),
            questions: Vec::new(),
            actions: Vec::new(),
            position: None,
            name: None,
        }
    }

    /// Offers a sense of an agent. One that gives an `Option` is optional.
    pub fn sense<T: Convert>(
        mut self,
        name: &str,
        read: impl Fn(&W, ThingId) -> T + Send + Sync + 'static,
    ) -> Self {
        self.signatures.add_sense(name, T::KIND, T::IS_OPTIONAL);
        self.senses.push(Arc::new(move |world, agent, _| Some(read(world, agent).into_value(&()))));
        self
    }

    /// Offers a sense that is a list of things or of places. Each of its things must have a position.
    pub fn list<T: Listed>(
        mut self,
        name: &str,
        read: impl Fn(&W, ThingId) -> &[T] + Send + Sync + 'static,
    ) -> Self {
        self.signatures.add_sense(name, T::LIST, false);
        self.senses.push(Arc::new(move |world, agent, position| {
            read(world, agent).get(position).map(|item| item.into_value(&()))
        }));
        self
    }

    /// Offers a field. It is read only of a thing that has a position.
    pub fn field<T: Convert>(
        mut self,
        name: &str,
        read: impl Fn(&W, ThingId) -> T + Send + Sync + 'static,
    ) -> Self {
        self.signatures.add_field(name, T::KIND);
        self.fields.push(Arc::new(move |world, thing| read(world, thing).into_value(&())));
        self
    }

    /// Offers a question. The function is given the agent that asks, and the arguments as a tuple.
    pub fn question<P: Arguments, T: Convert>(
        mut self,
        name: &str,
        answer: impl Fn(&W, ThingId, P) -> T + Send + Sync + 'static,
    ) -> Self {
        self.signatures.add_question(name, P::KINDS, T::KIND);
        self.questions.push(Arc::new(move |world, agent, values| {
            P::from_values(values, &()).map(|arguments| answer(world, agent, arguments)).into_value(&())
        }));
        self
    }

    /// Offers an action, with the function that makes it from its arguments.
    pub fn action<P: Arguments>(mut self, name: &str, make: impl Constructor<P, A>) -> Self {
        self.signatures.add_action(name, P::KINDS);
        self.actions.push(Arc::new(move |values| Some(make.construct(P::from_values(values, &())?))));
        self
    }

    /// Says where things are, which also gives an agent its `here`. A thing with no position is absent.
    pub fn positions(
        mut self,
        read: impl Fn(&W, ThingId) -> Option<[f32; 2]> + Send + Sync + 'static,
    ) -> Self {
        self.position = Some(Arc::new(read));
        self
    }

    /// Says what to call things in an explanation.
    pub fn names(mut self, read: impl Fn(&W, ThingId) -> Option<&str> + Send + Sync + 'static) -> Self {
        self.name = Some(Arc::new(read));
        self
    }

    /// Ties each word of a brain to the game's, or else gives the line of each that does not fit. An edited brain must
    /// be bound anew.
    pub fn bind(&self, brain: &Brain) -> Result<Binding<W, A>, Problems> {
        let mut matcher = Matcher::new(brain);
        let table = self.signatures.table(&mut matcher);
        if self.position.is_none() {
            report_things(&mut matcher);
        }
        matcher.finish(Binding { offer: self.clone(), table })
    }
}

/// With no positions, every thing would be absent and the brain would do nothing in silence.
fn report_things(matcher: &mut Matcher) {
    let words = matcher.brain.vocabulary();
    let senses = words.senses().iter().map(|sense| (Role::Sense, &sense.name, sense.ty));
    let answers = words.queries().iter().map(|query| (Role::Question, &query.verb.name, query.result));
    for (role, name, ty) in senses.chain(answers) {
        if matches!(ty, Type::Thing | Type::Things) {
            let text = format!("`{name}` gives things, but the game does not say where things are");
            matcher.problems.push(matcher.problem(role, name, text).help("call `Offer::positions`"));
        }
    }
}

impl<W, A> Default for Offer<W, A> {
    fn default() -> Self {
        Self::new()
    }
}

// Deriving it would ask the world and the actions to be `Clone`.
impl<W, A> Clone for Offer<W, A> {
    fn clone(&self) -> Self {
        Self {
            signatures: self.signatures.clone(),
            senses: self.senses.clone(),
            fields: self.fields.clone(),
            questions: self.questions.clone(),
            actions: self.actions.clone(),
            position: self.position.clone(),
            name: self.name.clone(),
        }
    }
}
