//! Tells the game of components that cannot be used.

use std::collections::BTreeMap;
use std::fmt;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::errors::log_error;

/// A component that navigation cannot use, and so treats as absent until it is corrected. Each is sent and logged once.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct NavigationError {
    /// The entity that has the component.
    pub entity: Entity,
    text: String,
}

impl fmt::Display for NavigationError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl std::error::Error for NavigationError {}

/// Reports each mistake once, however often its system comes across it.
#[derive(SystemParam)]
pub(super) struct Errors<'w, 's> {
    names: Query<'w, 's, &'static Name>,
    messages: MessageWriter<'w, NavigationError>,
    /// The latest cause for each entity and component.
    reported: Local<'s, BTreeMap<(Entity, &'static str), String>>,
}

impl Errors<'_, '_> {
    /// Gives the value, or reports why there is none.
    pub fn check<T>(
        &mut self,
        entity: Entity,
        component: &'static str,
        result: Result<T, String>,
    ) -> Option<T> {
        match result {
            Ok(value) => {
                self.reported.remove(&(entity, component));
                Some(value)
            }
            Err(cause) => {
                self.report(entity, component, cause);
                None
            }
        }
    }

    pub fn report(&mut self, entity: Entity, component: &'static str, cause: String) {
        if self.reported.get(&(entity, component)) == Some(&cause) {
            return;
        }
        let text = match self.names.get(entity) {
            Ok(name) => format!("the `{component}` of \"{name}\" ({entity}) cannot be used: {cause}"),
            Err(_) => format!("the `{component}` of entity {entity} cannot be used: {cause}"),
        };
        log_error(&text);
        self.messages.write(NavigationError { entity, text });
        self.reported.insert((entity, component), cause);
    }

    /// Forgets the entities that no longer have the component.
    pub fn retain(&mut self, is_present: impl Fn(Entity) -> bool) {
        self.reported.retain(|&(entity, _), _| is_present(entity));
    }
}

pub(super) fn more_than_zero(field: &str, number: f32) -> Result<(), String> {
    if number.is_finite() && number > 0.0 {
        return Ok(());
    }
    Err(format!("its `{field}` is {number}, but must be a finite number above 0"))
}

pub(super) fn zero_or_more(field: &str, number: f32) -> Result<(), String> {
    if number.is_finite() && number >= 0.0 {
        return Ok(());
    }
    Err(format!("its `{field}` is {number}, but must be a finite number, 0 or more"))
}
