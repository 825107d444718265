//! Checks the types of expressions and turns them into nodes.

use std::rc::Rc;

use super::nodes::Operand;
use super::{Binding, Compiled, Compiler, Item, Reported};
use crate::program::{Binary, Comparison, List, Node, NodeId, Span, Unary};
use crate::syntax::tree::{Expr, Form, Infix, Name};
use crate::{FieldId, Problem, Type, Value};

/// Two compiled expressions, and the type that they share.
pub(super) struct SameType {
    pub left: NodeId,
    pub right: NodeId,
    pub ty: Type,
}

impl<'a> Compiler<'a, '_> {
    /// Compiles an expression that must have this type. A thing can stand for its position.
    pub(super) fn typed(&mut self, expr: &Expr<'a>, ty: Type) -> Compiled<NodeId> {
        let operand = self.operand(expr)?;
        self.convert(operand, ty, &expr.span)
    }

    /// Compiles a whole expression that the brain will evaluate, and counts it against the limits.
    pub(super) fn typed_and_charged(&mut self, expr: &Expr<'a>, ty: Type) -> Compiled<NodeId> {
        let node = self.typed(expr, ty)?;
        self.charge(node, &expr.span)
    }

    /// Compiles two expressions, and reports the mistakes of both.
    pub(super) fn pair(&mut self, left: &Expr<'a>, right: &Expr<'a>, ty: Type) -> Compiled<(NodeId, NodeId)> {
        let left = self.typed(left, ty);
        let right = self.typed(right, ty);
        Ok((left?, right?))
    }

    pub(super) fn list(&mut self, expr: &Expr<'a>) -> Compiled<(List, Option<Rc<str>>)> {
        match self.operand(expr)? {
            Operand::List(list, alias) => Ok((list, alias)),
            other => Err(self.mismatch(&other, Type::Things, &expr.span)),
        }
    }

    /// Compiles an expression about each thing in a list, which it knows as `it` or by the alias.
    pub(super) fn typed_per_item(
        &mut self,
        alias: Option<Rc<str>>,
        expr: &Expr<'a>,
        ty: Type,
    ) -> Compiled<NodeId> {
        self.items.push(Item::Named(alias));
        let node = self.typed(expr, ty);
        self.items.pop();
        node
    }

    pub(super) fn value(&mut self, node: Node, ty: Type) -> Compiled<Operand> {
        Ok(Operand::Value(self.node(node), ty))
    }

    pub(super) fn operand(&mut self, expr: &Expr<'a>) -> Compiled<Operand> {
        let operand = self.form(expr)?;
        if let Operand::Value(node, ty) = operand {
            self.compiled.insert((expr.span.start, expr.span.end), (node, ty));
        }
        Ok(operand)
    }

    fn form(&mut self, expr: &Expr<'a>) -> Compiled<Operand> {
        match &*expr.form {
            &(Form::Number(number) | Form::Seconds(number)) => {
                self.value(Node::Constant(number.into()), Type::Number)
            }
            Form::Text(text) => {
                let problem = Problem::new(&expr.span, "text can stand only in `named(…)`");
                Err(self.report(problem.help(format!("write `{text}` without quotes"))))
            }
            Form::Name(name) => self.named_value(name),
            Form::In(state) => {
                let state = self.state_named(state)?;
                self.value(Node::In(state), Type::Bool)
            }
            Form::Not(inner) => {
                let inner = self.typed(inner, Type::Bool)?;
                self.value(Node::Unary(Unary::Not, inner), Type::Bool)
            }
            Form::Negate(inner) => {
                let (inner, ty) = self.quantity(inner)?;
                self.value(Node::Unary(Unary::Negate, inner), ty)
            }
            Form::Field(owner, field) => self.field(owner, field),
            Form::Alias(list, alias) => {
                let (list, _) = self.list(list)?;
                Ok(Operand::List(list, Some(alias.text.into())))
            }
            Form::Infix(operator, left, right) => self.infix(*operator, left, right, &expr.span),
            Form::If(condition, then, other) => {
                let condition = self.typed(condition, Type::Bool);
                let branches = self.same_type(then, other.as_ref())?;
                self.value(Node::If(condition?, branches.left, branches.right), branches.ty)
            }
            Form::Call(name, arguments) => self.call(name, arguments, &expr.span),
        }
    }

    fn infix(
        &mut self,
        operator: Infix,
        left: &Expr<'a>,
        right: &Expr<'a>,
        span: &Span,
    ) -> Compiled<Operand> {
        match operator {
            Infix::Where => {
                let (list, alias) = self.list(left)?;
                let test = self.typed_per_item(alias.clone(), right, Type::Bool)?;
                let filter = match list.filter {
                    Some(earlier) => self.node(Node::And(earlier, test)),
                    None => test,
                };
                Ok(Operand::List(List { filter: Some(filter), ..list }, alias))
            }
            Infix::And => {
                let (left, right) = self.pair(left, right, Type::Bool)?;
                self.value(Node::And(left, right), Type::Bool)
            }
            Infix::Or => {
                let (left, right) = self.pair(left, right, Type::Bool)?;
                self.value(Node::Or(left, right), Type::Bool)
            }
            Infix::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual)) => {
                let SameType { left, right, .. } = self.same_type(left, Some(right))?;
                let is_none = |side| self.constant_of(side) == Some(Value::Absent);
                if is_none(left) || is_none(right) {
                    let problem = Problem::new(span, "a comparison with `none` is always false");
                    return Err(self.report(problem.help("test with `exists(…)` or `not exists(…)`")));
                }
                self.value(Node::Compare(comparison, left, right), Type::Bool)
            }
            Infix::Compare(comparison) => {
                let (left, right) = self.pair(left, right, Type::Number)?;
                self.value(Node::Compare(comparison, left, right), Type::Bool)
            }
            Infix::Arithmetic(operator) => {
                // Both sides are compiled before either can fail, so that the mistakes of both are reported.
                let left = self.quantity(left);
                let right = self.quantity(right);
                let (left, left_type) = left?;
                let (right, right_type) = right?;
                let ty = match (operator, left_type, right_type) {
                    (_, Type::Number, Type::Number) => Type::Number,
                    (Binary::Add | Binary::Subtract, Type::Point, Type::Point)
                    | (Binary::Multiply | Binary::Divide, Type::Point, Type::Number)
                    | (Binary::Multiply, Type::Number, Type::Point) => Type::Point,
                    _ => {
                        let problem = Problem::new(span, "this arithmetic does not work on points");
                        let help = "points can be added, subtracted, and multiplied or divided by a number";
                        return Err(self.report(problem.help(help)));
                    }
                };
                self.value(Node::Binary(operator, left, right), ty)
            }
        }
    }

    /// A number or a point.
    fn quantity(&mut self, expr: &Expr<'a>) -> Compiled<(NodeId, Type)> {
        let operand = self.operand(expr)?;
        let is_place = matches!(operand, Operand::Value(_, Type::Point | Type::Thing));
        let ty = if is_place { Type::Point } else { Type::Number };
        Ok((self.convert(operand, ty, &expr.span)?, ty))
    }

    /// Two expressions of one type. A missing second one is absent.
    fn same_type(&mut self, left: &Expr<'a>, right: Option<&Expr<'a>>) -> Compiled<SameType> {
        let left_operand = self.operand(left);
        let right_operand = match right {
            Some(right) => self.operand(right),
            None => Ok(Operand::None),
        };
        let right_span = &right.unwrap_or(left).span;
        self.unify(left_operand?, &left.span, right_operand?, right_span)
    }

    /// Converts two operands to one type. Beside a point, a thing stands for its position.
    pub(super) fn unify(
        &mut self,
        left: Operand,
        left_span: &Span,
        right: Operand,
        right_span: &Span,
    ) -> Compiled<SameType> {
        let ty = match (&left, &right) {
            (Operand::Value(_, Type::Thing), Operand::Value(_, Type::Point)) => Type::Point,
            (&Operand::Value(_, ty), _) | (_, &Operand::Value(_, ty)) => ty,
            _ => Type::Thing,
        };
        let left = self.convert(left, ty, left_span)?;
        let right = self.convert(right, ty, right_span)?;
        Ok(SameType { left, right, ty })
    }

    fn convert(&mut self, operand: Operand, wanted: Type, span: &Span) -> Compiled<NodeId> {
        match operand {
            Operand::None => Ok(self.constant(Value::Absent)),
            Operand::Value(node, ty) if ty == wanted => Ok(node),
            Operand::Value(node, Type::Thing) if wanted == Type::Point => {
                Ok(self.node(Node::Unary(Unary::Position, node)))
            }
            other => Err(self.mismatch(&other, wanted, span)),
        }
    }

    pub(super) fn mismatch(&mut self, operand: &Operand, wanted: Type, span: &Span) -> Reported {
        let vocabulary = &self.program.vocabulary;
        let describe = |ty| match ty {
            Type::Bool => "a condition".into(),
            Type::Things => "a list of things".into(),
            ty => format!("a {}", vocabulary.type_name(ty)),
        };
        let found = match operand {
            Operand::Value(_, ty) => Some(*ty),
            Operand::List(..) => Some(Type::Things),
            Operand::None => None,
        };
        let message =
            format!("expected {}, found {}", describe(wanted), found.map_or("`none`".into(), describe));
        let help = match (wanted, found) {
            (Type::Bool, Some(Type::Things)) => Some("ask `any(…)`".into()),
            (Type::Number, Some(Type::Things)) => Some("ask `count(…)`".into()),
            (_, Some(Type::Things)) => Some("pick one with `nearest(…)`".into()),
            (Type::Bool, Some(Type::Number)) => Some("compare it, as in `… > 0`".into()),
            (Type::Bool, Some(Type::Thing | Type::Point)) => Some("ask `exists(…)`".into()),
            (Type::Number, Some(Type::Thing | Type::Point)) => {
                Some("ask `distance(…)`, or name a field".into())
            }
            (Type::Number, Some(Type::Bool)) => Some("join two comparisons with `and`".into()),
            (Type::Choice(id), _) => vocabulary
                .choices()
                .get(id.index())
                .map(|choice| format!("it is one of: {}", choice.options.join(", "))),
            _ => None,
        };
        self.report(Problem { help, ..Problem::new(span, message) })
    }

    fn named_value(&mut self, name: &Name) -> Compiled<Operand> {
        if let Some(levels_out) = self.items.iter().rev().position(|item| item.answers_to(name.text)) {
            return self.value(Node::Item(levels_out as u8), Type::Thing);
        }
        if let Some(position) = self.payload.iter().position(|&(bound, _)| bound == name.text) {
            let (_, ty) = self.payload[position];
            return self.value(Node::Payload(position as u8), ty);
        }
        if self.broken.contains(name.text) {
            return Err(Reported);
        }
        match self.values.get(name.text).cloned() {
            Some(Binding::Fixed(operand)) => Ok(operand),
            Some(Binding::Variable(slot, ty)) => self.value(Node::Variable(slot as u16), ty),
            Some(Binding::Broken) => Err(Reported),
            Some(Binding::Later) => {
                let problem =
                    Problem::new(&name.span, format!("`{}` is used before it is declared", name.text));
                Err(self.report(problem.help("a declaration can use only those above it")))
            }
            None if self.states.contains_key(name.text) => {
                let problem = Problem::new(&name.span, format!("`{}` is a state, not a value", name.text));
                Err(self.report(problem.help(format!("to test for it, write `in {}`", name.text))))
            }
            None => {
                let help = match name.text {
                    "it" => "`it` stands for each thing after `where`".into(),
                    other => self.how_to_find(&format!("sense {other}: number")),
                };
                Err(self.unknown("name", name, Self::value_names, &help))
            }
        }
    }

    pub(super) fn value_names(&self) -> Vec<&str> {
        let declared = self.values.keys().map(String::as_str);
        let aliases = self.items.iter().filter_map(Item::alias);
        let message_values = self.payload.iter().map(|&(name, _)| name);
        declared.chain(aliases).chain(message_values).collect()
    }

    fn field(&mut self, owner: &Expr<'a>, name: &Name) -> Compiled<Operand> {
        let operand = self.operand(owner)?;
        let fields = self.program.vocabulary.fields();
        let declared = self.fields.get(name.text).map(|&at| (at, fields[at].ty));
        let is_point = matches!(operand, Operand::Value(_, Type::Point));
        match (declared.filter(|_| !is_point), name.text) {
            (Some((index, ty)), _) => {
                let thing = self.convert(operand, Type::Thing, &owner.span)?;
                self.value(Node::Field(thing, FieldId::new(index)), ty)
            }
            (None, "position") => {
                Ok(Operand::Value(self.convert(operand, Type::Point, &owner.span)?, Type::Point))
            }
            (None, "x" | "y") => {
                let point = self.convert(operand, Type::Point, &owner.span)?;
                let axis = if name.text == "x" { Unary::X } else { Unary::Y };
                self.value(Node::Unary(axis, point), Type::Number)
            }
            (None, _) if is_point => {
                Err(self.report(Problem::new(&name.span, "a point has only the fields `x` and `y`")))
            }
            (None, other) => {
                let help = self.how_to_find(&format!("field {other}: number"));
                Err(self.unknown("field", name, Self::field_names, &help))
            }
        }
    }

    fn field_names(&self) -> Vec<&str> {
        self.program.vocabulary.fields().iter().map(|field| &*field.name).chain(["position"]).collect()
    }
}
