//! Gives the names of a file their meanings. The file's own shadow the game's, which shadow the language's.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::definitions::Defined;
use super::names::Namespace;
use super::nodes::Operand;
use super::{Binding, Compiled, Compiler, Verbs};
use crate::notes::{NamedValue, Role, WordNote};
use crate::program::{List, Node, NodeId, Places, Source};
use crate::syntax::ast::{Declaration, Expr, Meaning, Name};
use crate::{ChoiceId, Problem, SenseId, Type, Value, Verb, limits};

impl<'a> Compiler<'a, '_> {
    pub(super) fn declare(&mut self) {
        let declarations = self.without_repeats();
        let choices_of_the_game = self.program.vocabulary.choices().len();
        // Choices come first, since any other declaration may name one as a type.
        for declaration in &declarations {
            if let Meaning::Choice(options) = &declaration.meaning {
                self.declare_choice(&declaration.name, options);
            }
        }
        for declaration in &declarations {
            self.note_word(declaration);
            if self.declare_word(declaration).is_err() {
                self.broken.insert(declaration.name.text);
            }
        }
        self.bind_vocabulary(choices_of_the_game);
        for Declaration { name, meaning } in &declarations {
            match meaning {
                Meaning::Const(_) | Meaning::Let(_) | Meaning::Var { .. } => {
                    self.values.insert(name.text.into(), Binding::Later);
                }
                Meaning::Function { .. } => _ = self.functions.insert(name.text, Defined::Later),
                Meaning::Behaviour { .. } => _ = self.behaviours.insert(name.text, Defined::Later),
                _ => {}
            }
        }
        for declaration in declarations {
            self.define(declaration);
        }
    }

    /// Reports each name that is declared twice, and keeps only its first declaration.
    fn without_repeats(&mut self) -> Vec<&'a Declaration<'a>> {
        let mut seen = BTreeSet::new();
        let mut kept = Vec::new();
        for declaration in &self.file.declarations {
            let name = &declaration.name;
            let Some(namespace) = Namespace::of(&declaration.meaning) else {
                kept.push(declaration);
                continue;
            };
            if seen.insert((namespace, name.text)) {
                kept.push(declaration);
            } else {
                self.report_repeat(namespace, name);
            }
            if let Meaning::Choice(options) = &declaration.meaning {
                for option in options {
                    if !seen.insert((Namespace::Value, option.text)) {
                        self.report_repeat(Namespace::Value, option);
                    }
                }
            }
        }
        kept
    }

    fn report_repeat(&mut self, namespace: Namespace, name: &Name) {
        let message = format!("the {} `{}` is declared twice", namespace.noun(), name.text);
        self.report(Problem::new(&name.span, message));
    }

    fn declare_choice(&mut self, name: &Name, options: &[Name]) {
        if let Some(extra) = options.get(limits::OPTIONS) {
            self.report(Problem::new(
                &extra.span,
                format!("a `choice` may have at most {} options", limits::OPTIONS),
            ));
        }
        let options: Vec<_> = options.iter().take(limits::OPTIONS).map(|option| option.text).collect();
        let ty = self.program.vocabulary.add_choice(name.text, &options);
        self.own_types.insert(name.text.into(), ty);
    }

    /// Keeps the place of a word, so that a mismatch with a game can name its line.
    fn note_word(&mut self, Declaration { name, meaning }: &Declaration<'a>) {
        let own_name = std::slice::from_ref(name);
        let (role, names) = match meaning {
            Meaning::Sense { .. } => (Role::Sense, own_name),
            Meaning::Field(_) => (Role::Field, own_name),
            Meaning::Query { .. } => (Role::Question, own_name),
            Meaning::Action(_) => (Role::Action, own_name),
            Meaning::Message(_) => (Role::Message, own_name),
            Meaning::Var { is_shared: true, .. } => (Role::TeamVariable, own_name),
            Meaning::Choice(options) => (Role::Option, &options[..]),
            _ => return,
        };
        for name in names {
            self.program.notes.words.push(WordNote { role, span: name.span.clone() });
        }
    }

    /// Adds a sense, field, action, question or message to the vocabulary.
    fn declare_word(&mut self, Declaration { name, meaning }: &Declaration<'a>) -> Compiled<()> {
        let has_game = self.file.game.is_some();
        match meaning {
            Meaning::Sense { .. } | Meaning::Field(_) | Meaning::Action(_) if has_game => {
                let problem =
                    Problem::new(&name.span, "only the game can declare senses, fields and actions");
                return Err(self.report(problem.help("use `var` or `let` for a value of your own")));
            }
            Meaning::Query { .. } if has_game => {
                let problem = Problem::new(&name.span, "only the game can declare questions");
                return Err(
                    self.report(problem.help("use `let NAME(PARAMETERS) = …` for a function of your own"))
                );
            }
            Meaning::Query { parameters, result, cost } => {
                self.declare_query(name, parameters, result, cost.as_ref())?;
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
            _ => {}
        }
        Ok(())
    }

    fn bind_vocabulary(&mut self, choices_of_the_game: usize) {
        let vocabulary = self.program.vocabulary.clone();
        self.actions = by_name(vocabulary.actions());
        self.messages = by_name(vocabulary.messages());
        for (index, query) in vocabulary.queries().iter().enumerate() {
            self.queries.insert(query.verb.name.clone(), index);
        }
        for (index, field) in vocabulary.fields().iter().enumerate() {
            self.fields.entry(field.name.clone()).or_insert(index);
        }
        // A game gets the choices of its settings without asking, so their options must hide no other name.
        let is_of_setting = |&choice: &usize| {
            vocabulary.settings().iter().any(|setting| setting.ty == Type::Choice(ChoiceId::new(choice)))
        };
        let (of_settings, of_the_game): (Vec<_>, Vec<_>) = (0..choices_of_the_game).partition(is_of_setting);
        for choice in of_settings {
            self.bind_options(choice);
        }
        self.values.insert("none".into(), Binding::Fixed(Operand::None));
        self.bind("true", Node::Constant(Value::Bool(true)), Type::Bool);
        self.bind("false", Node::Constant(Value::Bool(false)), Type::Bool);
        self.bind("here", Node::Here, Type::Point);
        for choice in of_the_game {
            self.bind_options(choice);
        }
        for (index, noun) in vocabulary.senses().iter().enumerate() {
            let sense = SenseId::new(index);
            match noun.ty {
                Type::Things => {
                    let list = Operand::List(List { source: Source::Things(sense), filter: None }, None);
                    self.values.insert(noun.name.clone(), Binding::Fixed(list));
                }
                Type::Places => self.bind(&noun.name, Node::Places(Places::Sense(sense)), noun.ty),
                _ => self.bind(&noun.name, Node::Sense(sense), noun.ty),
            }
        }
        for choice in choices_of_the_game..vocabulary.choices().len() {
            self.bind_options(choice);
        }
    }

    fn bind_options(&mut self, choice: usize) {
        let options = self.program.vocabulary.choices()[choice].options.clone();
        for (option, name) in (0..).zip(&options) {
            self.bind(name, Node::Constant(Value::Choice(option)), Type::Choice(ChoiceId::new(choice)));
        }
    }

    pub(super) fn bind(&mut self, name: &str, node: Node, ty: Type) {
        let operand = Operand::of(self.node(node), ty);
        self.values.insert(name.into(), Binding::Fixed(operand));
    }

    fn define(&mut self, Declaration { name, meaning }: &'a Declaration<'a>) {
        let binding = match meaning {
            Meaning::Const(value) => self.define_constant(name, value),
            Meaning::Let(value) => self.define_let(name, value),
            Meaning::Var { ty, start, is_shared } => {
                self.define_variable(name, ty.as_ref(), start.as_ref(), *is_shared)
            }
            Meaning::Function { parameters, body } => return self.define_function(name, parameters, body),
            Meaning::Behaviour { parameters, body } => return self.define_behaviour(name, parameters, body),
            _ => return,
        };
        self.values.insert(name.text.into(), binding.unwrap_or(Binding::Broken));
    }

    fn define_constant(&mut self, name: &Name, value: &Expr<'a>) -> Compiled<Binding> {
        let operand = self.operand(value)?;
        let is_constant = match operand {
            Operand::Value(node, _) => self.constant_of(node).is_some(),
            Operand::List(List { source: Source::Places(places), filter: None }, _) => {
                self.can_show(places) && self.are_constant_places(places)
            }
            _ => false,
        };
        if is_constant {
            return Ok(Binding::Fixed(operand));
        }
        let problem = Problem::new(&value.span, "a `const` is made of numbers and other constants alone");
        let help = format!("write `let {}` for a value that can change", name.text);
        Err(self.report(problem.help(help)))
    }

    fn are_constant_places(&self, places: NodeId) -> bool {
        match self.program.node(places) {
            Node::Constant(value) => value.thing().is_none(),
            node @ Node::Places(Places::Join(..) | Places::Ring { .. }) => {
                self.program.operands(node).all().all(|operand| self.are_constant_places(operand))
            }
            _ => false,
        }
    }

    fn define_let(&mut self, name: &Name<'a>, expr: &Expr<'a>) -> Compiled<Binding> {
        let operand = self.operand(expr)?;
        let operand = self.cached(operand);
        if let Operand::Value(value, ty) = operand {
            let note = NamedValue {
                name: name.text.into(),
                span: name.span.clone(),
                value,
                ty,
                definition: if ty == Type::Bool { self.note_condition(expr) } else { None },
                factors: if ty == Type::Number { self.note_factors(expr) } else { Vec::new() },
                is_affordable: self.can_show(value),
            };
            self.lets.insert(name.text, self.program.notes.lets.len());
            self.program.notes.lets.push(note);
        }
        Ok(Binding::Fixed(operand))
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
