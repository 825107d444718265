//! Looks up the names of values, and keeps track of which names are used.

use super::nodes::Operand;
use super::{Binding, Compiled, Compiler, Item, Reported};
use crate::notes::UnusedName;
use crate::program::Node;
use crate::syntax::ast::{Declaration, Expr, Form, Meaning, Name};
use crate::{Problem, Type, Value};

/// A name may be declared once in each of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Namespace {
    Value,
    Field,
    Action,
    Message,
    Type,
    Function,
    Behaviour,
}

impl Namespace {
    /// A broken declaration is in none.
    pub fn of(meaning: &Meaning) -> Option<Self> {
        Some(match meaning {
            Meaning::Sense { .. } | Meaning::Const(_) | Meaning::Let(_) | Meaning::Var { .. } => Self::Value,
            Meaning::Field(_) => Self::Field,
            Meaning::Action(_) => Self::Action,
            Meaning::Message(_) => Self::Message,
            Meaning::Choice(_) => Self::Type,
            Meaning::Function { .. } | Meaning::Query { .. } => Self::Function,
            Meaning::Behaviour { .. } => Self::Behaviour,
            Meaning::Broken => return None,
        })
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Value => "name",
            Self::Field => "field",
            Self::Action => "action",
            Self::Message => "message",
            Self::Type => "choice",
            Self::Function => "function",
            Self::Behaviour => "behaviour",
        }
    }
}

impl<'a> Compiler<'a, '_> {
    pub(super) fn named_value(&mut self, name: &Name) -> Compiled<Operand> {
        for (levels_out, item) in self.items_in_scope().iter().rev().enumerate() {
            if let &Item::Named(_, ty) = item
                && item.answers_to(name.text)
            {
                return self.value(Node::Item(levels_out as u8), ty);
            }
        }
        if let Some(position) = self.payload.iter().position(|&(bound, _)| bound == name.text) {
            let (_, ty) = self.payload[position];
            return self.value(Node::Payload(position as u8), ty);
        }
        if let Some(argument) = self.argument_named(name.text) {
            return Ok(argument);
        }
        if self.broken.contains(name.text) {
            return Err(Reported);
        }
        self.note_use(Namespace::Value, name.text);
        match self.values.get(name.text).cloned() {
            Some(Binding::Fixed(operand)) => Ok(operand),
            Some(Binding::Variable(variable, ty)) => self.read_variable(variable, ty),
            Some(Binding::Broken) => Err(Reported),
            Some(Binding::Later) => Err(self.report_too_early(name)),
            None => Err(self.report_no_value(name)),
        }
    }

    /// Two choices may have an option of one name. Where the name's usual meaning does not fit, the wanted one's does.
    pub(super) fn hidden_option(
        &mut self,
        name: &Name,
        usual: &Operand,
        wanted: Option<Type>,
    ) -> Option<Operand> {
        let wanted @ Type::Choice(choice) = wanted? else { return None };
        if usual.ty()? == wanted {
            return None;
        }
        let options = &self.program.vocabulary.choices().get(choice.index())?.options;
        let option = options.iter().position(|option| option == name.text)?;
        Some(Operand::Value(self.constant(Value::Choice(option as u16)), wanted))
    }

    fn report_no_value(&mut self, name: &Name) -> Reported {
        let word = name.text;
        let (kind, help) = if self.states.contains_key(word) {
            return self.report_missing_test(name, "a state", &format!("in {word}"));
        } else if self.node_names.contains_key(word) {
            return self.report_missing_test(name, "a part of a tree", &format!("running({word})"));
        } else if self.functions.contains_key(word) {
            ("a function", format!("give it its arguments, as in `{word}(…)`"))
        } else if matches!(word, "None" | "null" | "nil") {
            ("a word of another language", "test with `exists(…)`, and clear a variable with `none`".into())
        } else {
            let is_setting = self.program.vocabulary.settings().iter().any(|setting| setting.name == word);
            if is_setting {
                let problem = Problem::new(&name.span, format!("unknown name `{word}`"));
                return self.report(problem.write(&format!("settings.{word}")));
            }
            let help = match word {
                "it" => "`it` stands for each thing after `where`".into(),
                _ => self.how_to_find(&format!("sense {word}: number")),
            };
            return self.unknown("name", name, Self::value_names, &help);
        };
        self.report(Problem::new(&name.span, format!("`{word}` is {kind}, not a value")).help(help))
    }

    fn report_missing_test(&mut self, name: &Name, kind: &str, test: &str) -> Reported {
        let problem = Problem::new(&name.span, format!("`{}` is {kind}, not a value", name.text));
        self.report(problem.help(format!("to test for it, write `{test}`")).replace_with(test))
    }

    pub(super) fn report_too_early(&mut self, name: &Name) -> Reported {
        let problem = Problem::new(&name.span, format!("`{}` is used before it is declared", name.text));
        self.report(problem.help("a declaration can use only those above it"))
    }

    /// Whether a name stands for a value here.
    pub(super) fn is_bound(&self, name: &str) -> bool {
        self.items_in_scope().iter().any(|item| item.answers_to(name))
            || self.payload.iter().any(|&(bound, _)| bound == name)
            || self.scope.has_parameter(name)
            || self.values.contains_key(name)
            || self.broken.contains(name)
    }

    pub(super) fn value_names(&self) -> Vec<&str> {
        let declared = self.values.keys().map(String::as_str);
        let aliases = self.items_in_scope().iter().filter_map(Item::alias);
        let message_values = self.payload.iter().map(|&(name, _)| name);
        declared.chain(aliases).chain(message_values).chain(self.scope.parameter_names()).collect()
    }

    /// An argument that must be a name alone, such as that of a state.
    pub(super) fn bare_name<'e>(&mut self, expr: &'e Expr<'a>, what: &str) -> Compiled<&'e Name<'a>> {
        match &*expr.form {
            Form::Name(name) => Ok(name),
            Form::Text(text) | Form::MisquotedText(text) => {
                let problem = Problem::new(&expr.span, format!("expected the name of {what}, found text"));
                Err(self.report(problem.help(format!("write `{text}` without quotes")).replace_with(*text)))
            }
            _ => Err(self.report(Problem::new(&expr.span, format!("expected the name of {what} alone")))),
        }
    }

    pub(super) fn note_use(&mut self, namespace: Namespace, name: &str) {
        self.used.insert((namespace, name.into()));
    }

    /// What a brain with no game declares of its host is left out, since the host relies on it being there.
    pub(super) fn note_unused_names(&mut self) {
        for Declaration { name, meaning } in &self.file.declarations {
            let is_used = |namespace, name: &Name| self.used.contains(&(namespace, name.text.into()));
            let kind = match meaning {
                Meaning::Const(_) => "constant",
                Meaning::Let(_) => "name",
                Meaning::Var { .. } => "variable",
                Meaning::Function { .. } => "function",
                Meaning::Behaviour { .. } => "behaviour",
                Meaning::Message(_) if self.file.game.is_some() => "message",
                Meaning::Choice(options)
                    if !options.iter().any(|option| is_used(Namespace::Value, option)) =>
                {
                    "choice"
                }
                _ => continue,
            };
            if Namespace::of(meaning).is_some_and(|namespace| !is_used(namespace, name)) {
                self.program.notes.unused.push(UnusedName { span: name.span.clone(), kind });
            }
        }
    }
}
