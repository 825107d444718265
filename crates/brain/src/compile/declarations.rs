//! Gives the names of a file their meanings. The file's own shadow the game's, which shadow the language's.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::nodes::Operand;
use super::{Binding, Compiled, Compiler, Verbs};
use crate::notes::NamedValue;
use crate::program::{List, Node};
use crate::syntax::tree::{Declaration, Expr, File, Meaning, Name, Parameter};
use crate::{ChoiceId, Problem, SenseId, Type, Value, Verb, limits};

const PLAIN_TYPES: [Type; 5] = [Type::Bool, Type::Number, Type::Point, Type::Thing, Type::Things];

impl<'a> Compiler<'a, '_> {
    pub(super) fn declare(&mut self, file: &File<'a>) {
        let declarations = self.without_repeats(&file.declarations);
        for declaration in &declarations {
            if self.declare_word(declaration, file.game.is_some()).is_err() {
                self.broken.insert(declaration.name.text);
            }
        }
        self.bind_vocabulary();
        let values = declarations.iter().filter(|declaration| defines_value(&declaration.meaning));
        for declaration in values.clone() {
            self.values.insert(declaration.name.text.into(), Binding::Later);
        }
        for declaration in values {
            let binding = self.define(declaration).unwrap_or(Binding::Broken);
            self.values.insert(declaration.name.text.into(), binding);
        }
    }

    /// Reports each name that is declared twice, and keeps only its first declaration.
    fn without_repeats<'f>(&mut self, declarations: &'f [Declaration<'a>]) -> Vec<&'f Declaration<'a>> {
        let mut seen = BTreeSet::new();
        let mut kept = Vec::new();
        for declaration in declarations {
            let name = &declaration.name;
            let namespace = match declaration.meaning {
                Meaning::Field(_) => "field",
                Meaning::Action(_) => "action",
                Meaning::Message(_) => "message",
                Meaning::Broken => {
                    kept.push(declaration);
                    continue;
                }
                _ => "name",
            };
            if seen.insert((namespace, name.text)) {
                kept.push(declaration);
            } else {
                let message = format!("the {namespace} `{}` is declared twice", name.text);
                self.report(Problem::new(&name.span, message));
            }
        }
        kept
    }

    /// Adds a sense, field, action or message to the vocabulary.
    fn declare_word(
        &mut self,
        Declaration { name, meaning }: &Declaration<'a>,
        has_game: bool,
    ) -> Compiled<()> {
        match meaning {
            Meaning::Sense { .. } | Meaning::Field(_) | Meaning::Action(_) if has_game => {
                let problem =
                    Problem::new(&name.span, "only the game can declare senses, fields and actions");
                return Err(self.report(problem.help("use `var` or `let` for a value of your own")));
            }
            Meaning::Sense { ty, is_optional } => {
                let ty = self.type_named(ty)?;
                if *is_optional {
                    self.program.vocabulary.add_optional_sense(name.text, ty, "");
                } else {
                    self.program.vocabulary.add_sense(name.text, ty, "");
                }
            }
            Meaning::Field(ty) => {
                let ty = self.single_type_named(ty)?;
                self.program.vocabulary.add_field(name.text, ty, "");
            }
            Meaning::Action(parameters) => {
                let parameters = self.parameters(parameters)?;
                self.program.vocabulary.add_action(name.text, &parameters, "");
            }
            Meaning::Message(parameters) => {
                let parameters = self.parameters(parameters)?;
                let message = self.program.vocabulary.add_message(name.text, &parameters, "");
                if has_game {
                    self.program.notes.untold.insert(message);
                }
            }
            Meaning::Broken => return Err(super::Reported),
            Meaning::Const(_) | Meaning::Let(_) | Meaning::Var { .. } => {}
        }
        Ok(())
    }

    fn bind_vocabulary(&mut self) {
        let vocabulary = self.program.vocabulary.clone();
        self.actions = by_name(vocabulary.actions());
        self.messages = by_name(vocabulary.messages());
        for (index, field) in vocabulary.fields().iter().enumerate() {
            self.fields.entry(field.name.clone()).or_insert(index);
        }
        self.values.insert("none".into(), Binding::Fixed(Operand::None));
        self.bind("true", Node::Constant(Value::Bool(true)), Type::Bool);
        self.bind("false", Node::Constant(Value::Bool(false)), Type::Bool);
        self.bind("here", Node::Here, Type::Point);
        for (index, choice) in vocabulary.choices().iter().enumerate() {
            for (option, name) in (0..).zip(&choice.options) {
                self.bind(name, Node::Constant(Value::Choice(option)), Type::Choice(ChoiceId::new(index)));
            }
        }
        for (index, noun) in vocabulary.senses().iter().enumerate() {
            let sense = SenseId::new(index);
            if noun.ty == Type::Things {
                let list = Operand::List(List { sense, filter: None }, None);
                self.values.insert(noun.name.clone(), Binding::Fixed(list));
            } else {
                self.bind(&noun.name, Node::Sense(sense), noun.ty);
            }
        }
    }

    fn bind(&mut self, name: &str, node: Node, ty: Type) {
        let operand = Operand::Value(self.node(node), ty);
        self.values.insert(name.into(), Binding::Fixed(operand));
    }

    fn define(&mut self, Declaration { name, meaning }: &Declaration<'a>) -> Compiled<Binding> {
        match meaning {
            Meaning::Const(value) => {
                let operand = self.operand(value)?;
                if let Operand::Value(node, _) = operand
                    && self.constant_of(node).is_some()
                {
                    return Ok(Binding::Fixed(operand));
                }
                let problem =
                    Problem::new(&value.span, "a `const` is made of numbers and other constants alone");
                let help = format!("write `let {}` for a value that can change", name.text);
                Err(self.report(problem.help(help)))
            }
            Meaning::Let(expr) => {
                let operand = self.operand(expr)?;
                let operand = self.cached(operand);
                if let Operand::Value(value, ty) = operand {
                    let definition = if ty == Type::Bool { self.note_condition(expr) } else { None };
                    let is_affordable = self.can_show(value);
                    let note = NamedValue { name: name.text.into(), value, ty, definition, is_affordable };
                    self.lets.insert(name.text, self.program.notes.lets.len());
                    self.program.notes.lets.push(note);
                }
                Ok(Binding::Fixed(operand))
            }
            Meaning::Var { ty, start } => self.variable(name, ty.as_ref(), start.as_ref()),
            _ => Ok(Binding::Broken),
        }
    }

    /// Gives a `let` a slot in the cache, so that it is worked out once a think. A constant needs none, and
    /// there are only 64.
    fn cached(&mut self, operand: Operand) -> Operand {
        let Operand::Value(value, ty) = operand else { return operand };
        let slot = self.program.cached_lets;
        if slot == u64::BITS as usize || self.constant_of(value).is_some() {
            return operand;
        }
        self.program.cached_lets += 1;
        if self.size(value).volatile {
            self.program.volatile_lets |= 1 << slot;
        }
        Operand::Value(self.node(Node::CachedLet { slot: slot as u8, value }), ty)
    }

    fn variable(&mut self, name: &Name, ty: Option<&Name>, start: Option<&Expr<'a>>) -> Compiled<Binding> {
        let declared = ty.map(|ty| self.single_type_named(ty)).transpose()?;
        let (node, ty) = match (declared, start) {
            (Some(ty), Some(start)) => (self.typed(start, ty)?, ty),
            (Some(ty), None) => (self.constant(Value::Absent), ty),
            (None, _) => match start.map(|start| self.operand(start)).transpose()? {
                Some(Operand::Value(node, ty)) => (node, ty),
                _ => {
                    let problem =
                        Problem::new(&name.span, "a variable holds one bool, number, point or thing");
                    let help =
                        format!("give its type, as in `var {}: thing`; name a list with `let`", name.text);
                    return Err(self.report(problem.help(help)));
                }
            },
        };
        let node = self.charge(node, &name.span)?;
        self.program.variables.push(node);
        self.program.notes.variables.push(NamedValue {
            name: name.text.into(),
            value: node,
            ty,
            definition: None,
            is_affordable: true,
        });
        Ok(Binding::Variable(self.program.variables.len() - 1, ty))
    }

    fn parameters(&mut self, parameters: &[Parameter<'a>]) -> Compiled<Vec<(&'a str, Type)>> {
        if let Some(extra) = parameters.get(limits::ARGUMENTS) {
            let message = format!("there may be at most {} values here", limits::ARGUMENTS);
            return Err(self.report(Problem::new(&extra.name.span, message)));
        }
        parameters.iter().map(|Parameter { name, ty }| Ok((name.text, self.single_type_named(ty)?))).collect()
    }

    fn single_type_named(&mut self, name: &Name) -> Compiled<Type> {
        match self.type_named(name)? {
            Type::Things => {
                Err(self.report(Problem::new(&name.span, "only a sense can be a list of things")))
            }
            ty => Ok(ty),
        }
    }

    fn type_named(&mut self, name: &Name) -> Compiled<Type> {
        if let Some((_, ty)) = self.types().find(|&(spelling, _)| spelling == name.text) {
            return Ok(ty);
        }
        let help = format!("the types are: {}", self.type_names().join(", "));
        Err(self.unknown("type", name, Self::type_names, &help))
    }

    fn type_names(&self) -> Vec<&str> {
        self.types().map(|(name, _)| name).collect()
    }

    fn types(&self) -> impl Iterator<Item = (&str, Type)> {
        let vocabulary = &self.program.vocabulary;
        let choices = (0..vocabulary.choices().len()).map(|index| Type::Choice(ChoiceId::new(index)));
        PLAIN_TYPES.into_iter().chain(choices).map(|ty| (vocabulary.type_name(ty), ty))
    }
}

/// Of two with one name the later counts, and the file's own declarations come last.
fn by_name(verbs: &[Verb]) -> Verbs {
    verbs
        .iter()
        .enumerate()
        .map(|(index, verb)| (verb.name.clone(), (index, Rc::new(verb.clone()))))
        .collect()
}

fn defines_value(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::Const(_) | Meaning::Let(_) | Meaning::Var { .. })
}
