//! The functions that every brain has.

use super::nodes::Operand;
use super::{Compiled, Compiler, Item, Reported};
use crate::program::{Binary, Comparison, Fold, List, ListId, Node, NodeId, Span, Unary};
use crate::syntax::tree::{Expr, Form, Name};
use crate::{Problem, Type};

/// The functions that every brain can call, whatever its game. Each is its name, and a line that shows how it
/// is called. An editor can offer them as completions, beside the words of a [`Vocabulary`](crate::Vocabulary).
///
/// ```
/// assert!(hivestate_brain::FUNCTIONS.contains(&("count", "count(LIST)")));
/// ```
pub const FUNCTIONS: &[(&str, &str)] = &[
    ("any", "any(LIST)"),
    ("count", "count(LIST)"),
    ("nearest", "nearest(LIST) or nearest(LIST, PLACE)"),
    ("farthest", "farthest(LIST) or farthest(LIST, PLACE)"),
    ("lowest", "lowest(LIST, NUMBER)"),
    ("highest", "highest(LIST, NUMBER)"),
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
];

impl<'a> Compiler<'a, '_> {
    pub(super) fn call(&mut self, name: &Name, arguments: &[Expr<'a>], span: &Span) -> Compiled<Operand> {
        match (name.text, arguments) {
            ("any", [list]) => self.without_key(Fold::Any, list),
            ("count", [list]) => self.without_key(Fold::Count, list),
            ("nearest", [list] | [list, _]) => self.by_distance(Fold::Lowest, list, arguments.get(1)),
            ("farthest", [list] | [list, _]) => self.by_distance(Fold::Highest, list, arguments.get(1)),
            ("lowest", [list, key]) => self.by_key(Fold::Lowest, list, key),
            ("highest", [list, key]) => self.by_key(Fold::Highest, list, key),
            ("named", [text]) => self.thing_named(text),
            ("exists", [value]) => match self.operand(value)? {
                Operand::Value(node, _) => self.value(Node::Unary(Unary::Exists, node), Type::Bool),
                other => Err(self.mismatch(&other, Type::Bool, &value.span)),
            },
            ("first", [head, tail @ ..]) if !tail.is_empty() => self.first(head, tail),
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
        let names: Vec<_> = FUNCTIONS.iter().map(|&(name, _)| name).collect();
        let help = format!("the functions are: {}", names.join(", "));
        self.unknown("function", name, |_| names.clone(), &help)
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
            per_item: matches!(self.items.last(), Some(Item::Named(_))),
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
            return Err(self.report(Problem::new(&text.span, "expected a name in double quotes")));
        };
        match self.program.vocabulary.thing_named.and_then(|look_up| look_up(name)) {
            Some(thing) => self.value(Node::Constant(thing.into()), Type::Thing),
            None => {
                let message = format!("nothing in this game is named \"{name}\"");
                Err(self.report(Problem::new(&text.span, message)))
            }
        }
    }

    fn without_key(&mut self, fold: Fold, list: &Expr<'a>) -> Compiled<Operand> {
        let (list, _) = self.list(list)?;
        self.fold(fold, list)
    }

    fn by_key(&mut self, fold: fn(NodeId) -> Fold, list: &Expr<'a>, key: &Expr<'a>) -> Compiled<Operand> {
        let (list, alias) = self.list(list)?;
        let key = self.typed_per_item(alias, key, Type::Number)?;
        self.fold(fold(key), list)
    }

    fn by_distance(
        &mut self,
        fold: fn(NodeId) -> Fold,
        list: &Expr<'a>,
        from: Option<&Expr<'a>>,
    ) -> Compiled<Operand> {
        let (list, _) = self.list(list)?;
        let from = match from {
            Some(from) => self.place_with_outer_it(from)?,
            None => self.node(Node::Here),
        };
        let item = self.node(Node::Item(0));
        let position = self.node(Node::Unary(Unary::Position, item));
        let key = self.node(Node::Binary(Binary::Distance, from, position));
        self.fold(fold(key), list)
    }

    /// A place that is worked out for each thing in a list, but in which `it` keeps its outer meaning.
    fn place_with_outer_it(&mut self, place: &Expr<'a>) -> Compiled<NodeId> {
        self.items.push(Item::Hidden);
        let node = self.typed(place, Type::Point);
        self.items.pop();
        node
    }

    fn fold(&mut self, fold: Fold, list: List) -> Compiled<Operand> {
        let ty = match fold {
            Fold::Any => Type::Bool,
            Fold::Count => Type::Number,
            Fold::Lowest(_) | Fold::Highest(_) => Type::Thing,
        };
        self.program.lists.push(list);
        self.value(Node::Fold(fold, ListId(self.program.lists.len() as u32 - 1)), ty)
    }
}
