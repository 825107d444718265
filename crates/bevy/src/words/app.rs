//! How a game offers its words.

use bevy_app::App;
use bevy_ecs::prelude::*;
use hivestate_brain::binding::{Constructor, Convert, Kind};

use super::Words;
use super::fields::ComponentField;
use super::senses::Sense;
use crate::values::{is_optional, kind_of, kinds_of, list_of};
use crate::{Act, BrainArguments, BrainValue, ListItem, Order};

/// Offers the game's words to brains, by name and in any order. A brain declares those that it uses, and a name or a
/// type that does not fit is a [`BrainError`](crate::BrainError) when it loads. [`BrainValue`] lists the types.
pub trait HivestateAppExt: sealed::Sealed {
    /// Offers a sense that is read from a component of the thinking entity. This is the quickest kind.
    ///
    /// If it gives an `Option`, the sense is optional and the entity need not have the component.
    fn add_sense<C: Component, T: BrainValue>(
        &mut self,
        name: &str,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> &mut Self;

    /// Offers a sense that is read from a resource, once for all minds.
    fn add_resource_sense<R: Resource, T: BrainValue>(
        &mut self,
        name: &str,
        read: impl Fn(&R) -> T + Send + Sync + 'static,
    ) -> &mut Self;

    /// Offers a sense that is worked out from anything in the world, for the entity that is about to think.
    fn add_world_sense<T: BrainValue>(
        &mut self,
        name: &str,
        read: impl Fn(&World, Entity) -> T + Send + Sync + 'static,
    ) -> &mut Self;

    /// Offers a list of things or places that is kept in a component. Despawned entities are left out.
    fn add_list<C: Component, T: ListItem>(
        &mut self,
        name: &str,
        read: impl Fn(&C) -> &[T] + Send + Sync + 'static,
    ) -> &mut Self;

    /// Offers a list that is worked out from anything in the world. The function is given an empty list to fill.
    fn add_world_list<T: ListItem>(
        &mut self,
        name: &str,
        fill: impl Fn(&World, Entity, &mut Vec<T>) + Send + Sync + 'static,
    ) -> &mut Self;

    /// Offers a field of things, such as `foe.hp`. It is absent for a thing that lacks the component.
    fn add_field<C: Component, T: BrainValue>(
        &mut self,
        name: &str,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> &mut Self;

    /// Offers a question, which a brain declares with `query`. The function is given the entity that asks and the
    /// arguments as a tuple. It runs only when a brain asks, and on several threads at once.
    fn add_question<P: BrainArguments, T: BrainValue>(
        &mut self,
        name: &str,
        answer: impl Fn(&World, Entity, P) -> T + Send + Sync + 'static,
    ) -> &mut Self;

    /// Offers an action, which is delivered as an [`Act<T>`]. `make` builds a `T` from its arguments, and is often just
    /// the name of a tuple struct or variant. Several actions may share a type.
    fn add_action<P: BrainArguments, T: Send + Sync + 'static>(
        &mut self,
        name: &str,
        make: impl Constructor<P, T>,
    ) -> &mut Self;

    /// Offers an action that goes on without being repeated, such as a move. Besides each [`Act<T>`], its beginning and
    /// its end are delivered as an [`Order<T>`]. Lasting actions that share a type replace each other.
    fn add_lasting_action<P: BrainArguments, T: Send + Sync + 'static>(
        &mut self,
        name: &str,
        make: impl Constructor<P, T>,
    ) -> &mut Self;
}

/// It lets the trait gain methods.
mod sealed {
    pub trait Sealed {}

    impl Sealed for bevy_app::App {}
}

impl HivestateAppExt for App {
    fn add_sense<C: Component, T: BrainValue>(
        &mut self,
        name: &str,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> &mut Self {
        let sense = Sense::of_component(self.world_mut(), read);
        add_any_sense(self, name, kind_of::<T>(), is_optional::<T>(), sense)
    }

    fn add_resource_sense<R: Resource, T: BrainValue>(
        &mut self,
        name: &str,
        read: impl Fn(&R) -> T + Send + Sync + 'static,
    ) -> &mut Self {
        add_any_sense(self, name, kind_of::<T>(), is_optional::<T>(), Sense::of_resource(read))
    }

    fn add_world_sense<T: BrainValue>(
        &mut self,
        name: &str,
        read: impl Fn(&World, Entity) -> T + Send + Sync + 'static,
    ) -> &mut Self {
        add_any_sense(self, name, kind_of::<T>(), is_optional::<T>(), Sense::of_world(read))
    }

    fn add_list<C: Component, T: ListItem>(
        &mut self,
        name: &str,
        read: impl Fn(&C) -> &[T] + Send + Sync + 'static,
    ) -> &mut Self {
        let sense = Sense::list_of_component(self.world_mut(), read);
        add_any_sense(self, name, list_of::<T>(), false, sense)
    }

    fn add_world_list<T: ListItem>(
        &mut self,
        name: &str,
        fill: impl Fn(&World, Entity, &mut Vec<T>) + Send + Sync + 'static,
    ) -> &mut Self {
        add_any_sense(self, name, list_of::<T>(), false, Sense::list_of_world(fill))
    }

    fn add_field<C: Component, T: BrainValue>(
        &mut self,
        name: &str,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> &mut Self {
        let field = ComponentField { components: self.world_mut().query(), read };
        let mut words = words_of(self);
        words.signatures.add_field(name, kind_of::<T>());
        words.fields.push(Box::new(field));
        self
    }

    fn add_question<P: BrainArguments, T: BrainValue>(
        &mut self,
        name: &str,
        answer: impl Fn(&World, Entity, P) -> T + Send + Sync + 'static,
    ) -> &mut Self {
        let mut words = words_of(self);
        words.signatures.add_question(name, kinds_of::<P>(), kind_of::<T>());
        words.questions.push(Box::new(move |context, entity, values| {
            let arguments = P::from_values(values, context);
            arguments.map(|arguments| answer(context.world, entity, arguments)).into_value(context)
        }));
        self
    }

    fn add_action<P: BrainArguments, T: Send + Sync + 'static>(
        &mut self,
        name: &str,
        make: impl Constructor<P, T>,
    ) -> &mut Self {
        add_any_action(self, name, false, make)
    }

    fn add_lasting_action<P: BrainArguments, T: Send + Sync + 'static>(
        &mut self,
        name: &str,
        make: impl Constructor<P, T>,
    ) -> &mut Self {
        add_any_action(self, name, true, make).add_message::<Order<T>>()
    }
}

/// Words may be offered before the plugin is added.
fn words_of(app: &mut App) -> Mut<'_, Words> {
    app.world_mut().get_resource_or_init()
}

fn add_any_sense<'a>(
    app: &'a mut App,
    name: &str,
    kind: Kind,
    is_optional: bool,
    sense: Sense,
) -> &'a mut App {
    let mut words = words_of(app);
    words.signatures.add_sense(name, kind, is_optional);
    words.senses.push(sense);
    app
}

fn add_any_action<'a, P: BrainArguments, T: Send + Sync + 'static>(
    app: &'a mut App,
    name: &str,
    is_lasting: bool,
    make: impl Constructor<P, T>,
) -> &'a mut App {
    let mut words = words_of(app);
    words.signatures.add_action(name, kinds_of::<P>());
    words.actions.add(
        is_lasting,
        Box::new(move |values, context| Some(make.construct(P::from_values(values, context)?))),
    );
    app.add_message::<Act<T>>()
}
