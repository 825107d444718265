//! The functions that every brain has.

use super::nodes::Operand;
use super::{Compiled, Compiler, Item, Reported};
use crate::program::{Binary, Callee, Comparison, Fold, Function, Node, NodeId, Span, Unary};
use crate::syntax::ast::{Expr, Form, Name};
use crate::{Outcome, Problem, Type};

/// The functions that every brain can call, whatever its game. Each is its name, and a line that shows how it
/// is called. An editor can offer them as completions, beside the words of a [`Vocabulary`](crate::Vocabulary).
///
/// ```
/// assert!(hivestate_brain::FUNCTIONS.contains(&("count", "count(LIST)")));
/// ```
#[doc(hidden)]
pub const FUNCTIONS: &[(&str, &str)] = &[
    ("any", "any(LIST)"),
    ("count", "count(LIST)"),
    ("nearest", "nearest(LIST) or nearest(LIST, PLACE)"),
    ("farthest", "farthest(LIST) or farthest(LIST, PLACE)"),
    ("lowest", "lowest(LIST, NUMBER)"),
    ("highest", "highest(LIST, NUMBER)"),
    ("sum", "sum(LIST, NUMBER)"),
    ("mean", "mean(LIST, NUMBER) or mean(LIST, PLACE)"),
    ("at", "at(LIST, POSITION)"),
    ("ring", "ring(CENTRE, RADIUS, COUNT)"),
    ("named", "named(\"NAME\")"),
    ("exists", "exists(VALUE)"),
    ("first", "first(VALUE, VALUE, …)"),
    ("distance", "distance(PLACE) or distance(PLACE, PLACE)"),
    ("point", "point(X, Y)"),
    ("toward", "toward(FROM, TO, DISTANCE)"),
    ("around", "around(PLACE, RADIUS)"),
    ("random", "random() or random(LOW, HIGH)"),
    ("chance", "chance(PROBABILITY)"),
    ("min", "min(NUMBER, NUMBER)"),
    ("max", "max(NUMBER, NUMBER)"),
    ("abs", "abs(NUMBER)"),
    ("floor", "floor(NUMBER)"),
    ("sqrt", "sqrt(NUMBER)"),
    ("pow", "pow(NUMBER, EXPONENT)"),
    ("clamp", "clamp(NUMBER, LOW, HIGH)"),
    ("ramp", "ramp(NUMBER, FROM, TO)"),
    ("smooth", "smooth(NUMBER, FROM, TO)"),
    ("sin", "sin(DEGREES)"),
    ("cos", "cos(DEGREES)"),
    ("length", "length(POINT)"),
    ("direction", "direction(FROM, TO)"),
    ("dot", "dot(POINT, POINT)"),
    ("rotate", "rotate(POINT, DEGREES)"),
    ("succeeded", "succeeded(NODE)"),
    ("failed", "failed(NODE)"),
    ("running", "running(NODE)"),
    ("time_in", "time_in(STATE)"),
    ("age", "age(VARIABLE)"),
    ("refused", "refused(ACTION)"),
];

/// A hint lists no more functions than this.
const MOST_SUGGESTED: usize = 200;

/// The function of numbers and points with this name, the types of its arguments, and the type of its result.
fn mathematical(name: &str) -> Option<(Function, &'static [Type], Type)> {
    use Type::{Number, Point};
    Some(match name {
        "clamp" => (Function::Clamp, &[Number; 3], Number),
        "ramp" => (Function::Ramp, &[Number; 3], Number),
        "smooth" => (Function::Smooth, &[Number; 3], Number),
        "pow" => (Function::Power, &[Number; 2], Number),
        "sin" => (Function::Sine, &[Number], Number),
        "cos" => (Function::Cosine, &[Number], Number),
        "length" => (Function::Length, &[Point], Number),
        "direction" => (Function::Direction, &[Point; 2], Point),
        "dot" => (Function::Dot, &[Point; 2], Number),
        "rotate" => (Function::Rotate, &[Point, Number], Point),
        _ => return None,
    })
}

impl<'a> Compiler<'a, '_> {
    /// The file's own functions hide the game's questions, which hide the functions that every brain has.
    pub(super) fn call(&mut self, name: &Name, arguments: &[Expr<'a>], span: &Span) -> Compiled<Operand> {
        if let Some(function) = self.functions.get(name.text).cloned() {
            return self.call_own_function(name, function, arguments);
        }
        if let Some(&query) = self.queries.get(name.text) {
            return self.ask(name, query, arguments);
        }
        if let Some((function, parameters, result)) = mathematical(name.text)
            && parameters.len() == arguments.len()
        {
            let arguments = self.all_typed(arguments, parameters.iter().copied())?;
            return self.call_with(Callee::Function(function), arguments, result);
        }
        let operand = self.built_in(name, arguments, span)?;
        self.note_place_choice(&operand, name, span);
        Ok(operand)
    }

    fn built_in(&mut self, name: &Name, arguments: &[Expr<'a>], span: &Span) -> Compiled<Operand> {
        match (name.text, arguments) {
            ("any", [list]) => self.without_key(Fold::Any, list),
            ("count", [list]) => self.without_key(Fold::Count, list),
            ("nearest", [list] | [list, _]) => self.by_distance(Fold::Lowest, list, arguments.get(1)),
            ("farthest", [list] | [list, _]) => self.by_distance(Fold::Highest, list, arguments.get(1)),
            ("lowest", [list, key]) => self.by_key(Fold::Lowest, list, key),
            ("highest", [list, key]) => self.by_key(Fold::Highest, list, key),
            ("sum", [list, key]) => self.by_key(Fold::Sum, list, key),
            ("mean", [list, key]) => self.mean(list, key),
            ("at", [list, position]) => self.item_at(list, position),
            ("ring", [centre, radius, count]) => self.ring(centre, radius, count),
            ("succeeded", [node]) => self.stood(node, Outcome::Succeeded),
            ("failed", [node]) => self.stood(node, Outcome::Failed),
            ("running", [node]) => self.stood(node, Outcome::Running),
            ("time_in", [state]) => self.time_in(state),
            ("age", [variable]) => self.age(variable),
            ("refused", [action]) => self.refused(action),
            ("named", [text]) => self.thing_named(text),
            ("exists", [value]) => match self.operand(value)? {
                Operand::Value(node, _) => self.value(Node::Unary(Unary::Exists, node), Type::Bool),
                other => Err(self.mismatch(&other, Type::Bool, &value.span)),
            },
            ("first", [only]) => Err(self.report_first_of_one(only, span)),
            ("first", [head, tail @ ..]) => self.first(head, tail),
            ("distance", [place]) => {
                let here = self.node(Node::Here);
                let place = self.typed(place, Type::Point)?;
                self.value(Node::Binary(Binary::Distance, here, place), Type::Number)
            }
            ("distance", [a, b]) => self.binary(Binary::Distance, a, b, Type::Point, Type::Number),
            ("point", [x, y]) => self.binary(Binary::Point, x, y, Type::Number, Type::Point),
            ("min", [a, b]) => self.binary(Binary::Min, a, b, Type::Number, Type::Number),
            ("max", [a, b]) => self.binary(Binary::Max, a, b, Type::Number, Type::Number),
            ("abs", [number]) => self.numeric(Unary::Abs, number),
            ("floor", [number]) => self.numeric(Unary::Floor, number),
            ("sqrt", [number]) => self.numeric(Unary::Sqrt, number),
            ("toward", [from, to, distance]) => {
                let (from, to) = self.pair(from, to, Type::Point)?;
                let distance = self.typed(distance, Type::Number)?;
                self.value(Node::Toward(from, to, distance), Type::Point)
            }
            ("around", [centre, radius]) => {
                let centre = self.typed(centre, Type::Point)?;
                let radius = self.typed(radius, Type::Number)?;
                let draw = self.random();
                let unit = self.node(Node::Unary(Unary::Scatter, draw));
                Ok(Operand::Value(self.offset(centre, unit, radius), Type::Point))
            }
            ("random", []) => Ok(Operand::Value(self.random(), Type::Number)),
            ("random", [low, high]) => {
                let (low, high) = self.pair(low, high, Type::Number)?;
                let draw = self.random();
                let width = self.node(Node::Binary(Binary::Subtract, high, low));
                Ok(Operand::Value(self.offset(low, draw, width), Type::Number))
            }
            ("chance", [probability]) => {
                let probability = self.typed(probability, Type::Number)?;
                let draw = self.random();
                self.value(Node::Compare(Comparison::Less, draw, probability), Type::Bool)
            }
            _ => Err(self.report_bad_call(name, arguments.len(), span)),
        }
    }

    /// Either the function is unknown, or it takes another number of arguments.
    fn report_bad_call(&mut self, name: &Name, arguments: usize, span: &Span) -> Reported {
        if let Some((_, usage)) = FUNCTIONS.iter().find(|&&(known, _)| known == name.text) {
            let problem = Problem::new(span, format!("`{}` does not take {arguments} arguments", name.text));
            return self.report(problem.help(format!("write {usage}")));
        }
        if self.behaviours.contains_key(name.text) {
            let problem =
                Problem::new(&name.span, format!("`{}` is a behaviour, which has no value", name.text));
            return self
                .report(problem.help(format!("run it in a tree, and ask `succeeded({})`", name.text)));
        }
        if matches!(name.text, "len" | "size") && !self.broken.contains(name.text) {
            let problem = Problem::new(&name.span, format!("unknown function `{}`", name.text));
            return self.report(problem.write("count"));
        }
        let help = format!("the functions are: {}", self.function_names().join(", "));
        self.unknown("function", name, Self::function_names, &help)
    }

    fn function_names(&self) -> Vec<&str> {
        let built_in = FUNCTIONS.iter().map(|&(name, _)| name);
        let questions = self.queries.keys().map(String::as_str);
        self.functions.keys().copied().chain(questions).chain(built_in).take(MOST_SUGGESTED).collect()
    }

    fn report_first_of_one(&mut self, only: &Expr<'a>, span: &Span) -> Reported {
        let Ok(operand) = self.operand(only) else { return Reported };
        let text = self.quote(&only.span);
        let problem = if let Operand::List(..) = operand {
            Problem::new(span, "`first` picks among several values, and not from a list").help(format!(
                "write `nearest({text})`, or `at({text}, 0)` for the first in the list's order"
            ))
        } else {
            Problem::new(
                span,
                "`first` needs at least two values, of which it gives the first that is present",
            )
            .write(&text)
        };
        self.report(problem)
    }

    /// All are compiled before the first mistake ends this, so that every mistake is reported.
    pub(super) fn all_typed(
        &mut self,
        exprs: &[Expr<'a>],
        types: impl Iterator<Item = Type>,
    ) -> Compiled<Vec<NodeId>> {
        let nodes: Vec<_> = exprs.iter().zip(types).map(|(expr, ty)| self.typed(expr, ty)).collect();
        nodes.into_iter().collect()
    }

    pub(super) fn call_with(
        &mut self,
        callee: Callee,
        arguments: Vec<NodeId>,
        result: Type,
    ) -> Compiled<Operand> {
        let position = self.program.arguments.len() as u32;
        self.program.arguments.push(arguments);
        self.value(Node::Call(callee, position), result)
    }

    fn numeric(&mut self, operator: Unary, number: &Expr<'a>) -> Compiled<Operand> {
        let number = self.typed(number, Type::Number)?;
        self.value(Node::Unary(operator, number), Type::Number)
    }

    fn binary(
        &mut self,
        operator: Binary,
        left: &Expr<'a>,
        right: &Expr<'a>,
        takes: Type,
        gives: Type,
    ) -> Compiled<Operand> {
        let (left, right) = self.pair(left, right, takes)?;
        self.value(Node::Binary(operator, left, right), gives)
    }

    /// `base + step * scale`
    fn offset(&mut self, base: NodeId, step: NodeId, scale: NodeId) -> NodeId {
        let scaled = self.node(Node::Binary(Binary::Multiply, step, scale));
        self.node(Node::Binary(Binary::Add, base, scaled))
    }

    fn random(&mut self) -> NodeId {
        self.random_sites += 1;
        self.node(Node::Random {
            site: self.random_sites,
            per_item: matches!(self.items.last(), Some(Item::Named(..))),
        })
    }

    fn first(&mut self, head: &Expr<'a>, tail: &[Expr<'a>]) -> Compiled<Operand> {
        let mut earlier = self.operand(head)?;
        for next in tail {
            let later = self.operand(next)?;
            let both = self.unify(earlier, &head.span, later, &next.span)?;
            earlier = self.value(Node::First(both.left, both.right), both.ty)?;
        }
        Ok(earlier)
    }

    fn thing_named(&mut self, text: &Expr<'a>) -> Compiled<Operand> {
        let Form::Text(name) = *text.form else {
            let problem = Problem::new(&text.span, "expected a name in double quotes");
            return Err(self.report(problem.help("text stands between straight double quotes")));
        };
        match self.program.vocabulary.thing_named(name) {
            Some(thing) => {
                self.program.named_things.insert(name.into(), thing);
                self.value(Node::Constant(thing.into()), Type::Thing)
            }
            None => {
                let message = format!("nothing in this game is named \"{name}\"");
                Err(self.report(Problem::new(&text.span, message)))
            }
        }
    }
}
