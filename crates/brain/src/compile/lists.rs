//! Lists of things and of places, and the functions that turn one into a value.

use std::rc::Rc;

use super::nodes::Operand;
use super::{Compiled, Compiler, Item};
use crate::notes::CallNote;
use crate::program::{Binary, Fold, List, ListId, Node, NodeId, Places, Source, Span, Unary};
use crate::syntax::ast::{Expr, Name};
use crate::{Problem, Type, Value, limits};

fn item_type(list: List) -> Type {
    match list.source {
        Source::Things(_) => Type::Thing,
        Source::Places(_) => Type::Point,
    }
}

impl<'a> Compiler<'a, '_> {
    pub(super) fn list(&mut self, expr: &Expr<'a>) -> Compiled<(List, Option<Rc<str>>)> {
        match self.operand(expr)? {
            Operand::List(list, alias) => Ok((list, alias)),
            other => Err(self.mismatch(&other, Type::Things, &expr.span)),
        }
    }

    /// Compiles an expression about each item of a list, which it knows as `it` or by the alias.
    fn per_item<T>(&mut self, list: List, alias: Option<Rc<str>>, compile: impl FnOnce(&mut Self) -> T) -> T {
        self.items.push(Item::Named(alias, item_type(list)));
        let result = compile(self);
        self.items.pop();
        result
    }

    /// `list where test`
    pub(super) fn filtered(&mut self, list: &Expr<'a>, test: &Expr<'a>) -> Compiled<Operand> {
        let (list, alias) = self.list(list)?;
        let test = self.per_item(list, alias.clone(), |compiler| compiler.typed(test, Type::Bool))?;
        let filter = match list.filter {
            Some(earlier) => self.node(Node::And(earlier, test)),
            None => test,
        };
        Ok(Operand::List(List { filter: Some(filter), ..list }, alias))
    }

    pub(super) fn without_key(&mut self, fold: Fold, list: &Expr<'a>) -> Compiled<Operand> {
        let (list, _) = self.list(list)?;
        self.fold(fold, list)
    }

    pub(super) fn by_key(
        &mut self,
        fold: fn(NodeId) -> Fold,
        list: &Expr<'a>,
        key: &Expr<'a>,
    ) -> Compiled<Operand> {
        let (list, alias) = self.list(list)?;
        let key = self.per_item(list, alias, |compiler| compiler.typed(key, Type::Number))?;
        self.fold(fold(key), list)
    }

    pub(super) fn mean(&mut self, list: &Expr<'a>, key: &Expr<'a>) -> Compiled<Operand> {
        let (list, alias) = self.list(list)?;
        let operand = self.per_item(list, alias, |compiler| compiler.operand(key))?;
        let (key, ty) = self.quantity(operand, &key.span)?;
        let list = self.add_list(list);
        self.value(Node::Fold(Fold::Mean(key), list), ty)
    }

    pub(super) fn by_distance(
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
        let mut place = self.node(Node::Item(0));
        if item_type(list) == Type::Thing {
            place = self.node(Node::Unary(Unary::Position, place));
        }
        let key = self.node(Node::Binary(Binary::Distance, from, place));
        self.fold(fold(key), list)
    }

    /// A place that is worked out for each item of a list, but in which `it` keeps its outer meaning.
    fn place_with_outer_it(&mut self, place: &Expr<'a>) -> Compiled<NodeId> {
        self.items.push(Item::Hidden);
        let node = self.typed(place, Type::Point);
        self.items.pop();
        node
    }

    fn fold(&mut self, fold: Fold, list: List) -> Compiled<Operand> {
        let ty = match fold {
            Fold::Any => Type::Bool,
            Fold::Count | Fold::Sum(_) | Fold::Mean(_) => Type::Number,
            Fold::Lowest(_) | Fold::Highest(_) => item_type(list),
        };
        let list = self.add_list(list);
        self.value(Node::Fold(fold, list), ty)
    }

    pub(super) fn item_at(&mut self, list: &Expr<'a>, position: &Expr<'a>) -> Compiled<Operand> {
        let list = self.list(list);
        let position = self.typed(position, Type::Number);
        let (list, _) = list?;
        let id = self.add_list(list);
        self.value(Node::At(id, position?), item_type(list))
    }

    fn add_list(&mut self, list: List) -> ListId {
        self.program.lists.push(list);
        ListId(self.program.lists.len() as u32 - 1)
    }

    /// If this call picks one of a list of places, notes where it is, so that an explanation can show the candidates.
    pub(super) fn note_place_choice(&mut self, result: &Operand, name: &Name, span: &Span) {
        if let &Operand::Value(node, Type::Point) = result
            && let Node::Fold(Fold::Lowest(_) | Fold::Highest(_), list) = self.program.node(node)
        {
            self.program.notes.place_choices.insert(list.0, CallNote { span: span.clone(), line: name.line });
        }
    }

    /// A list as one node. Things stand for their positions.
    pub(super) fn places_of(&mut self, list: List) -> NodeId {
        if let List { source: Source::Places(places), filter: None } = list {
            return places;
        }
        let list = self.add_list(list);
        self.node(Node::Places(Places::Of(list)))
    }

    pub(super) fn places_in_brackets(&mut self, places: &[Expr<'a>], span: &Span) -> Compiled<Operand> {
        if places.len() > limits::LISTED_PLACES {
            let message = format!("there may be at most {} places between brackets", limits::LISTED_PLACES);
            return Err(self.report(Problem::new(span, message)));
        }
        let places = self.all_typed(places, std::iter::repeat(Type::Point))?;
        Ok(Operand::of(self.joined(&places), Type::Places))
    }

    /// Joining halves keeps a long list shallow.
    fn joined(&mut self, places: &[NodeId]) -> NodeId {
        match places {
            [] => self.constant(Value::Absent),
            &[only] => only,
            _ => {
                let (front, back) = places.split_at(places.len() / 2);
                let join = Places::Join(self.joined(front), self.joined(back));
                self.node(Node::Places(join))
            }
        }
    }

    /// `left + right`
    pub(super) fn join(&mut self, left: NodeId, right: NodeId, span: &Span) -> Compiled<Operand> {
        let most = self.size(left).most_places() + self.size(right).most_places();
        if most > limits::JOINED_PLACES {
            let message = format!(
                "these lists could have {most} places, and may have at most {}",
                limits::JOINED_PLACES
            );
            let help = format!(
                "a variable counts for {}, and a sense for {}",
                limits::STORED_PLACES,
                limits::LISTED_PLACES
            );
            return Err(self.report(Problem::new(span, message).help(help)));
        }
        self.value(Node::Places(Places::Join(left, right)), Type::Places)
    }

    pub(super) fn ring(
        &mut self,
        centre: &Expr<'a>,
        radius: &Expr<'a>,
        count: &Expr<'a>,
    ) -> Compiled<Operand> {
        let centre = self.typed(centre, Type::Point);
        let radius = self.typed(radius, Type::Number);
        let count = self.whole_number(count, limits::LISTED_PLACES, "the count of a `ring`");
        self.value(
            Node::Places(Places::Ring { centre: centre?, radius: radius?, count: count? }),
            Type::Places,
        )
    }

    /// A number that, if it is a constant, must be whole and from 1 to `most`.
    pub(super) fn whole_number(&mut self, expr: &Expr<'a>, most: usize, what: &str) -> Compiled<NodeId> {
        let node = self.typed(expr, Type::Number)?;
        let is_allowed = |number: f32| number.fract() == 0.0 && (1.0..=most as f32).contains(&number);
        if self.constant_of(node).is_some_and(|value| !value.number().is_some_and(is_allowed)) {
            return Err(self.report(Problem::new(
                &expr.span,
                format!("{what} must be a whole number from 1 to {most}"),
            )));
        }
        Ok(node)
    }
}
