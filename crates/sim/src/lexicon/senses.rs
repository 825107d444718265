//! A percept as a brain reads it: on demand, so that a sense which no rule asks for costs nothing.

use std::borrow::Borrow;
use std::cell::OnceCell;

use hivestate_brain::{ActionId, FieldId, Message, QueryId, SenseId, Senses, SettingId, ThingId, Value};
use hivestate_nav::Point;
use smallvec::SmallVec;

use super::{Lexicon, Sense};
use crate::{Game, Observation, Percept};

/// `P` is a percept, or a reference to one.
struct PerceptSenses<'a, G: Game, P> {
    lexicon: &'a Lexicon<G>,
    percept: P,
    /// They are worked out once, however often a brain asks.
    refused_actions: OnceCell<SmallVec<[ActionId; 16]>>,
}

impl<G: Game> Lexicon<G> {
    pub(crate) fn senses_of<'a>(&'a self, percept: &'a Percept<G>) -> impl Senses {
        PerceptSenses { lexicon: self, percept, refused_actions: OnceCell::new() }
    }

    pub(crate) fn senses_owning(&self, percept: Percept<G>) -> impl Senses {
        PerceptSenses { lexicon: self, percept, refused_actions: OnceCell::new() }
    }
}

impl<G: Game, P: Borrow<Percept<G>>> PerceptSenses<'_, G, P> {
    fn percept(&self) -> &Percept<G> {
        self.percept.borrow()
    }

    fn find_refused_actions(&self) -> SmallVec<[ActionId; 16]> {
        let mut actions = SmallVec::new();
        for (command, _) in &self.percept().refused {
            for action in self.lexicon.actions_that_give(command) {
                if !actions.contains(&action) {
                    actions.push(action);
                }
            }
        }
        actions
    }
}

impl<G: Game, P: Borrow<Percept<G>>> Senses for PerceptSenses<'_, G, P> {
    fn sense(&self, sense: SenseId) -> Value {
        match self.lexicon.senses.get(sense.index()) {
            Some(Sense::Value(read)) => read(&self.percept().observation),
            _ => Value::Absent,
        }
    }

    fn listed(&self, list: SenseId, position: usize) -> Option<ThingId> {
        match self.lexicon.senses.get(list.index()) {
            Some(Sense::List(read)) => read(&self.percept().observation, position),
            _ => None,
        }
    }

    fn listed_place(&self, list: SenseId, position: usize) -> Option<Point> {
        match self.lexicon.senses.get(list.index()) {
            Some(Sense::Places(read)) => read(&self.percept().observation, position),
            _ => None,
        }
    }

    fn field(&self, thing: ThingId, field: FieldId) -> Value {
        let Some(read) = self.lexicon.fields.get(field.index()) else { return Value::Absent };
        self.percept().observation.thing(thing).map_or(Value::Absent, read)
    }

    fn position(&self, thing: ThingId) -> Option<Point> {
        self.percept().observation.thing(thing).map(|thing| thing.position)
    }

    fn here(&self) -> Point {
        self.percept().observation.here()
    }

    fn ask(&self, query: QueryId, arguments: &[Value]) -> Value {
        let Some(answer) = self.lexicon.answers.get(query.index()) else { return Value::Absent };
        answer(self.percept(), arguments).finite()
    }

    fn events(&self) -> &[Message] {
        &self.percept().events
    }

    fn setting(&self, setting: SettingId) -> Value {
        self.percept().constants.settings.get(setting.index()).copied().unwrap_or_default()
    }

    fn was_refused(&self, action: ActionId) -> bool {
        self.refused_actions.get_or_init(|| self.find_refused_actions()).contains(&action)
    }
}
