//! Functions and behaviours, which are written out wherever they are used.
//!
//! Each is first compiled by itself in a *trial*, with stand-ins for its arguments. That finds its mistakes even if
//! nothing uses it, and that it uses only what stands above it. So nothing recurses.

use std::rc::Rc;

use super::names::Namespace;
use super::nodes::Operand;
use super::{Compiled, Compiler, Item, Reported};
use crate::program::{List, Node, NodeId, Source, Span};
use crate::syntax::ast::{Expr, Name, Parameter, TreeNode};
use crate::{Problem, SenseId, Type, limits};

type Parameters<'a> = Rc<[(&'a str, Type)]>;

#[derive(Clone)]
pub(super) enum Defined<T> {
    /// Declared further down, which matters only to another declaration.
    Later,
    Broken,
    As(T),
}

#[derive(Clone)]
pub(super) struct Function<'a> {
    parameters: Parameters<'a>,
    body: &'a Expr<'a>,
    /// What its trial gave, which has the right type. Other trials use it, and so need not write this function out.
    trial_result: Operand,
}

#[derive(Clone)]
pub(super) struct Behaviour<'a> {
    parameters: Parameters<'a>,
    body: &'a [TreeNode<'a>],
}

/// What the body of a function or a behaviour knows of the place where it is used.
#[derive(Default)]
pub(super) struct Scope<'a> {
    arguments: Vec<(&'a str, Operand)>,
    /// How many lists its callers are going through. It cannot name their items.
    outer_lists: usize,
    is_body: bool,
}

impl Scope<'_> {
    pub fn parameter_names(&self) -> impl Iterator<Item = &str> {
        self.arguments.iter().map(|&(name, _)| name)
    }

    pub fn has_parameter(&self, name: &str) -> bool {
        self.parameter_names().any(|parameter| parameter == name)
    }
}

impl<'a> Compiler<'a, '_> {
    pub(super) fn define_function(
        &mut self,
        name: &Name<'a>,
        parameters: &[Parameter<'a>],
        body: &'a Expr<'a>,
    ) {
        let function = self.own_parameters(parameters).and_then(|parameters| {
            let trial_result = self.trial(&parameters, |compiler| compiler.operand(body))?;
            Ok(Function { parameters, body, trial_result })
        });
        self.functions.insert(name.text, function.map_or(Defined::Broken, Defined::As));
    }

    pub(super) fn define_behaviour(
        &mut self,
        name: &Name<'a>,
        parameters: &[Parameter<'a>],
        body: &'a [TreeNode<'a>],
    ) {
        let behaviour = self.own_parameters(parameters).and_then(|parameters| {
            self.trial(&parameters, |compiler| compiler.try_nodes(body))?;
            Ok(Behaviour { parameters, body })
        });
        self.behaviours.insert(name.text, behaviour.map_or(Defined::Broken, Defined::As));
    }

    fn own_parameters(&mut self, written: &[Parameter<'a>]) -> Compiled<Parameters<'a>> {
        if let Some(extra) = written.get(limits::PARAMETERS) {
            let message = format!("there may be at most {} parameters", limits::PARAMETERS);
            return Err(self.report(Problem::new(&extra.name.span, message)));
        }
        let mut parameters = Vec::new();
        for Parameter { name, ty } in written {
            if parameters.iter().any(|&(earlier, _)| earlier == name.text) {
                return Err(self.report(Problem::new(
                    &name.span,
                    format!("the parameter `{}` is declared twice", name.text),
                )));
            }
            parameters.push((name.text, self.type_named(ty)?));
        }
        Ok(parameters.into())
    }

    fn trial<T>(
        &mut self,
        parameters: &Parameters<'a>,
        compile: impl FnOnce(&mut Self) -> Compiled<T>,
    ) -> Compiled<T> {
        let work = self.work;
        let random_sites = self.random_sites;
        let arguments = parameters.iter().map(|&(name, ty)| (name, self.stand_in(ty))).collect();
        self.is_trial = true;
        let result = self.within(arguments, compile);
        self.is_trial = false;
        self.random_sites = random_sites;
        // Past the limit, the count stays, so that the mistake is reported once.
        if self.work <= limits::WORK {
            self.work = work;
        }
        result
    }

    fn stand_in(&mut self, ty: Type) -> Operand {
        if ty == Type::Things {
            return Operand::List(List { source: Source::Things(SenseId::new(0)), filter: None }, None);
        }
        Operand::of(self.node(Node::Parameter), ty)
    }

    /// Compiles a body, which sees its arguments and the file's names, and nothing of its caller.
    fn within<T>(&mut self, arguments: Vec<(&'a str, Operand)>, compile: impl FnOnce(&mut Self) -> T) -> T {
        let scope = Scope { arguments, outer_lists: self.items.len(), is_body: true };
        let outer_scope = std::mem::replace(&mut self.scope, scope);
        let payload = std::mem::take(&mut self.payload);
        let result = compile(self);
        self.payload = payload;
        self.scope = outer_scope;
        result
    }

    pub(super) fn is_writing_out(&self) -> bool {
        self.scope.is_body && !self.is_trial
    }

    pub(super) fn call_own_function(
        &mut self,
        name: &Name,
        function: Defined<Function<'a>>,
        arguments: &[Expr<'a>],
    ) -> Compiled<Operand> {
        self.note_use(Namespace::Function, name.text);
        let function = self.ready(name, function)?;
        let arguments = self.bind_arguments(name, &function.parameters, arguments)?;
        if self.is_trial {
            return Ok(function.trial_result);
        }
        self.count_written_out(&name.span, function.body.span.len())?;
        self.within(arguments, |compiler| compiler.operand(function.body))
    }

    /// Binds the arguments of a `run`, and has `compile` write the behaviour's body out. A trial only checks the arguments.
    pub(super) fn run_behaviour(
        &mut self,
        name: &Name,
        arguments: &[Expr<'a>],
        compile: impl FnOnce(&mut Self, &'a [TreeNode<'a>]) -> Compiled<()>,
    ) -> Compiled<()> {
        let Some(behaviour) = self.behaviours.get(name.text).cloned() else {
            let help = if self.actions.contains_key(name.text) {
                "it is an action, so write `do` in place of `run`".into()
            } else {
                format!("declare it, as in `behaviour {} {{ … }}`", name.text)
            };
            return Err(self.unknown(
                "behaviour",
                name,
                |compiler| compiler.behaviours.keys().copied().collect(),
                &help,
            ));
        };
        self.note_use(Namespace::Behaviour, name.text);
        let behaviour = self.ready(name, behaviour)?;
        let arguments = self.bind_arguments(name, &behaviour.parameters, arguments)?;
        if self.is_trial {
            return Ok(());
        }
        self.within(arguments, |compiler| compile(compiler, behaviour.body))
    }

    fn ready<T>(&mut self, name: &Name, definition: Defined<T>) -> Compiled<T> {
        match definition {
            Defined::As(definition) => Ok(definition),
            Defined::Broken => Err(Reported),
            Defined::Later => {
                let problem =
                    Problem::new(&name.span, format!("`{}` is used before it is declared", name.text));
                Err(self
                    .report(problem.help("a declaration can use only those above it, and so never itself")))
            }
        }
    }

    /// Counts text that is written out against the limit, which is reported once.
    pub(super) fn count_written_out(&mut self, span: &Span, bytes: usize) -> Compiled<()> {
        if self.written_out > limits::WRITTEN_OUT_BYTES {
            return Err(Reported);
        }
        self.written_out += bytes;
        if self.written_out > limits::WRITTEN_OUT_BYTES {
            let message = format!(
                "with its functions and behaviours written out, a brain may grow by at most {} bytes",
                limits::WRITTEN_OUT_BYTES
            );
            return Err(self.report(Problem::new(span, message).help("use fewer of them inside each other")));
        }
        Ok(())
    }

    fn bind_arguments(
        &mut self,
        name: &Name,
        parameters: &Parameters<'a>,
        written: &[Expr<'a>],
    ) -> Compiled<Vec<(&'a str, Operand)>> {
        if written.len() != parameters.len() {
            let vocabulary = &self.program.vocabulary;
            let spelled: Vec<_> = parameters
                .iter()
                .map(|&(name, ty)| format!("{name}: {}", vocabulary.type_name(ty)))
                .collect();
            let signature = format!("{}({})", name.text, spelled.join(", "));
            return Err(self.report_count(name, parameters.len(), written.len(), &signature));
        }
        // All are compiled before the first mistake ends this, so that every mistake is reported.
        let bound =
            parameters.iter().zip(written).map(|(&(name, ty), expr)| Ok((name, self.argument(expr, ty)?)));
        bound.collect::<Vec<_>>().into_iter().collect()
    }

    fn argument(&mut self, expr: &Expr<'a>, ty: Type) -> Compiled<Operand> {
        let operand = self.operand_like(expr, Some(ty))?;
        if let Operand::List(list, _) = operand
            && operand.ty() == Some(ty)
        {
            return Ok(Operand::List(list, None));
        }
        if ty == Type::Things {
            return Err(self.mismatch(&operand, ty, &expr.span));
        }
        let node = self.convert(operand, ty, &expr.span)?;
        let argument = Operand::of(node, ty);
        // It is worked out at each use of its parameter, unless it can be cached as a `let` is.
        let is_lookup =
            matches!(self.program.node(node), Node::Sense(_) | Node::Variable(_) | Node::CachedLet { .. });
        let can_be_cached = self.items.is_empty() && !self.size(node).reads_payload && !self.is_trial;
        Ok(if can_be_cached && !is_lookup { self.cached(argument) } else { argument })
    }

    /// The lists whose items an expression here can name, innermost last.
    pub(super) fn items_in_scope(&self) -> &[Item] {
        &self.items[self.scope.outer_lists..]
    }

    /// What a parameter stands for. Inside the body's own lists, the `it` of an argument must still be the caller's.
    pub(super) fn argument_named(&mut self, name: &str) -> Option<Operand> {
        let (_, argument) = self.scope.arguments.iter().find(|&&(parameter, _)| parameter == name)?.clone();
        let hidden = self.items_in_scope().len() as u8;
        if self.scope.outer_lists == 0 || hidden == 0 {
            return Some(argument);
        }
        let mut outside = |kept, value: NodeId| match self.constant_of(value) {
            Some(_) => value,
            None => self.node(Node::Outside { kept, hidden, value }),
        };
        Some(match argument {
            Operand::Value(value, ty) => Operand::Value(outside(0, value), ty),
            Operand::List(List { source, filter }, _) => {
                let source = match source {
                    Source::Places(places) => Source::Places(outside(0, places)),
                    things => things,
                };
                Operand::List(List { source, filter: filter.map(|filter| outside(1, filter)) }, None)
            }
            Operand::None => Operand::None,
        })
    }
}
