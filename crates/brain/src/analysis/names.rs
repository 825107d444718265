//! All that a name can stand for. The file's own names hide the game's, which hide the language's.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use super::language::{BUILT_IN_ACTIONS, function_types, meaning_of};
use super::{Kind, Span};
use crate::{ChoiceId, FUNCTIONS, Noun, Type, Verb, Vocabulary};

/// The names that can stand in one kind of place. A name may be in several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Namespace {
    Game,
    State,
    Value,
    Variable,
    Function,
    Field,
    /// `x` and `y`, which no declared field hides on a point.
    Axis,
    Setting,
    Action,
    /// The actions that go to the game, which `log` and `mark` do not.
    Command,
    /// What can follow `tell`.
    Told,
    /// What can follow `on`.
    Heard,
    Behaviour,
    Node,
    Type,
}

const NAMESPACES: usize = Namespace::Type as usize + 1;

impl Namespace {
    pub fn of(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::Game => &[Self::Game],
            Kind::State => &[Self::State],
            Kind::Literal | Kind::Sense | Kind::Const | Kind::Let | Kind::Option => &[Self::Value],
            Kind::Var => &[Self::Value, Self::Variable],
            Kind::Function | Kind::Query => &[Self::Function],
            Kind::Field => &[Self::Field],
            Kind::Setting => &[Self::Setting],
            Kind::Action => &[Self::Action, Self::Command],
            Kind::Message => &[Self::Told, Self::Heard],
            Kind::Event => &[Self::Heard],
            Kind::Behaviour => &[Self::Behaviour, Self::Node],
            Kind::Node => &[Self::Node],
            Kind::Type => &[Self::Type],
            Kind::Keyword | Kind::Comment | Kind::Number | Kind::Text | Kind::Parameter => &[],
        }
    }
}

/// What an argument or an operand should be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Any,
    Of(Type),
    /// Of things or of places.
    List,
    /// A number for each item of the list before it.
    Key,
    /// A name alone, such as that of a state.
    Name(Namespace),
}

impl Wanted {
    pub fn like(ty: Option<Type>) -> Self {
        ty.map_or(Self::Any, Self::Of)
    }

    /// A thing can stand for its position.
    pub fn takes(self, ty: Option<Type>) -> bool {
        match (self, ty) {
            (Self::Any, _)
            | (Self::Key, Some(Type::Number))
            | (Self::Of(Type::Point), Some(Type::Thing))
            | (Self::List | Self::Of(Type::Places), Some(Type::Things | Type::Places)) => true,
            (Self::Of(wanted), Some(ty)) => wanted == ty,
            _ => false,
        }
    }
}

/// A definition, by its position among all of them.
pub(super) type DefinitionId = usize;

/// What one name stands for.
pub(super) struct Definition {
    pub name: String,
    pub kind: Kind,
    /// That of its value or its result, if that is known. For a type, it is that type.
    pub ty: Option<Type>,
    pub parameters: Vec<Wanted>,
    /// Its name with its parameters, if it can have any.
    pub usage: String,
    pub about: String,
    /// Where the file declares it, if it does.
    pub place: Option<Place>,
    /// The name after `as`, which a list keeps when it is given a name with `let`.
    pub alias: Option<DefinitionId>,
    /// Nodes and a behaviour of one name count as one, and all have the first one here. Any other has itself.
    pub identity: DefinitionId,
}

pub(super) struct Place {
    pub name: Span,
    /// The position of its statement in the reading.
    pub statement: usize,
}

pub(super) struct Names {
    /// The game's words, and the file's own choices.
    pub vocabulary: Vocabulary,
    definitions: Vec<Definition>,
    namespaces: [BTreeMap<String, DefinitionId>; NAMESPACES],
    /// `it` in a list of things, and in a list of places.
    pub items: [DefinitionId; 2],
}

impl Names {
    /// The words of the language and of one of the games.
    pub fn new(vocabulary: &Vocabulary, games: &[Vocabulary]) -> Self {
        let mut names = Self {
            vocabulary: vocabulary.clone(),
            definitions: Vec::new(),
            namespaces: Default::default(),
            items: [0; 2],
        };
        for game in games.iter().filter(|game| !game.game().is_empty()) {
            names.add(game.game(), Kind::Game, None);
        }
        names.add_types_and_options(vocabulary);
        names.add_language();
        names.add_nouns(vocabulary.senses(), Kind::Sense);
        names.add_nouns(vocabulary.fields(), Kind::Field);
        names.add_nouns(vocabulary.settings(), Kind::Setting);
        for (verbs, kind) in [
            (vocabulary.actions(), Kind::Action),
            (vocabulary.events(), Kind::Event),
            (vocabulary.messages(), Kind::Message),
        ] {
            for verb in verbs {
                names.add_verb(verb, kind, None);
            }
        }
        for query in vocabulary.queries() {
            names.add_verb(&query.verb, Kind::Query, Some(query.result));
        }
        names
    }

    fn add_types_and_options(&mut self, vocabulary: &Vocabulary) {
        for ty in [Type::Bool, Type::Number, Type::Point, Type::Thing, Type::Things, Type::Places] {
            self.add(vocabulary.type_name(ty), Kind::Type, Some(ty));
        }
        for (index, choice) in vocabulary.choices().iter().enumerate() {
            let ty = Some(Type::Choice(ChoiceId::new(index)));
            self.add(&choice.name, Kind::Type, ty);
            for option in &choice.options {
                self.add(option, Kind::Option, ty);
            }
        }
    }

    fn add_language(&mut self) {
        for (name, kind, ty) in [
            ("true", Kind::Literal, Some(Type::Bool)),
            ("false", Kind::Literal, Some(Type::Bool)),
            ("none", Kind::Literal, None),
            ("here", Kind::Literal, Some(Type::Point)),
            ("position", Kind::Field, Some(Type::Point)),
        ] {
            self.add_own_word(name, kind, ty, "");
        }
        self.items =
            [Type::Thing, Type::Point].map(|ty| self.add_own_word("it", Kind::Parameter, Some(ty), ""));
        for axis in ["x", "y"] {
            let id = self.add(axis, Kind::Field, Some(Type::Number));
            self.namespaces[Namespace::Axis as usize].insert(axis.into(), id);
        }
        for (name, usage) in BUILT_IN_ACTIONS {
            self.add_own_word(name, Kind::Action, None, usage);
            self.namespaces[Namespace::Command as usize].remove(name);
        }
        for (name, usage) in FUNCTIONS {
            let (parameters, result) = function_types(name);
            let id = self.add_own_word(name, Kind::Function, result, usage);
            self[id].parameters = parameters.to_vec();
        }
    }

    fn add_own_word(&mut self, name: &str, kind: Kind, ty: Option<Type>, usage: &str) -> DefinitionId {
        let id = self.add(name, kind, ty);
        self[id].usage = usage.into();
        self[id].about = meaning_of(name).into();
        id
    }

    fn add_nouns(&mut self, nouns: &[Noun], kind: Kind) {
        for noun in nouns {
            let id = self.add(&noun.name, kind, Some(noun.ty));
            self[id].about = noun.about.clone();
        }
    }

    fn add_verb(&mut self, verb: &Verb, kind: Kind, result: Option<Type>) {
        let id = self.add(&verb.name, kind, result);
        self[id].usage = self.vocabulary.signature(verb);
        self[id].about = verb.about.clone();
        self[id].parameters = verb.parameters.iter().map(|&(_, ty)| Wanted::Of(ty)).collect();
    }

    /// Adds a word that hides any earlier one of its spelling, unless the file has declared that.
    pub fn add(&mut self, name: &str, kind: Kind, ty: Option<Type>) -> DefinitionId {
        let id = self.add_unlisted(name, kind, ty);
        for &namespace in Namespace::of(kind) {
            match self.find_declared(namespace, name) {
                Some(first) if namespace == Namespace::Node => self[id].identity = first,
                Some(_) => {}
                None => _ = self.namespaces[namespace as usize].insert(name.into(), id),
            }
        }
        id
    }

    /// Adds a word that is in no namespace.
    pub fn add_unlisted(&mut self, name: &str, kind: Kind, ty: Option<Type>) -> DefinitionId {
        let id = self.definitions.len();
        self.definitions.push(Definition {
            name: name.into(),
            kind,
            ty,
            parameters: Vec::new(),
            usage: String::new(),
            about: String::new(),
            place: None,
            alias: None,
            identity: id,
        });
        id
    }

    pub fn count(&self) -> usize {
        self.definitions.len()
    }

    pub fn find(&self, namespace: Namespace, name: &str) -> Option<DefinitionId> {
        self.namespaces[namespace as usize].get(name).copied()
    }

    /// The same, if it is the file that declares it.
    pub fn find_declared(&self, namespace: Namespace, name: &str) -> Option<DefinitionId> {
        self.find(namespace, name).filter(|&id| self[id].place.is_some())
    }

    /// In the order of their spelling.
    pub fn all(&self, namespace: Namespace) -> impl Iterator<Item = DefinitionId> {
        self.namespaces[namespace as usize].values().copied()
    }

    /// The options of a choice, even those that another name hides. Any other type has none.
    pub fn options(&self, ty: Type) -> impl Iterator<Item = DefinitionId> {
        // They were added right after their choice.
        let is_option = move |&id: &DefinitionId| self[id].kind == Kind::Option && self[id].ty == Some(ty);
        let choice = self.find(Namespace::Type, self.vocabulary.type_name(ty)).unwrap_or(self.count());
        (choice + 1..self.count()).take(crate::limits::OPTIONS).take_while(is_option)
    }
}

impl Index<DefinitionId> for Names {
    type Output = Definition;

    fn index(&self, id: DefinitionId) -> &Definition {
        &self.definitions[id]
    }
}

impl IndexMut<DefinitionId> for Names {
    fn index_mut(&mut self, id: DefinitionId) -> &mut Definition {
        &mut self.definitions[id]
    }
}
