//! Checks the types of expressions and turns them into nodes.

use super::nodes::Operand;
use super::{Compiled, Compiler, Reported};
use crate::program::{Binary, Comparison, Node, NodeId, Span, Unary};
use crate::syntax::ast::{Expr, Form, Infix, Name};
use crate::{FieldId, Problem, Type, Value, limits, syntax};

/// Two compiled expressions, and the type that they share.
pub(super) struct SameType {
    pub left: NodeId,
    pub right: NodeId,
    pub ty: Type,
}

impl<'a> Compiler<'a, '_> {
    /// Compiles an expression that must have this type. A thing can stand for its position.
    pub(super) fn typed(&mut self, expr: &Expr<'a>, ty: Type) -> Compiled<NodeId> {
        let operand = self.operand_like(expr, Some(ty))?;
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

    pub(super) fn value(&mut self, node: Node, ty: Type) -> Compiled<Operand> {
        let node = self.node(node);
        Ok(Operand::of(node, ty))
    }

    pub(super) fn operand(&mut self, expr: &Expr<'a>) -> Compiled<Operand> {
        self.operand_like(expr, None)
    }

    /// The type that is wanted, if that is known, only makes for a better hint.
    pub(super) fn operand_like(&mut self, expr: &Expr<'a>, wanted: Option<Type>) -> Compiled<Operand> {
        // The parser has seen to each expression, but not to the functions that it calls.
        if self.depth > limits::EXPRESSION_DEPTH {
            return Err(self.report(syntax::too_deep(&expr.span)));
        }
        self.depth += 1;
        let operand = self.form(expr, wanted);
        self.depth -= 1;
        // What is inside a list has no one value that an explanation could show.
        if let Ok(Operand::Value(node, ty)) = operand
            && self.items.is_empty()
        {
            self.compiled.insert((expr.span.start, expr.span.end), (node, ty));
        }
        operand
    }

    fn form(&mut self, expr: &Expr<'a>, wanted: Option<Type>) -> Compiled<Operand> {
        match &*expr.form {
            &(Form::Number(number) | Form::Seconds(number)) => {
                self.value(Node::Constant(number.into()), Type::Number)
            }
            Form::Text(text) | Form::MisquotedText(text) => {
                Err(self.report_stray_text(text, &expr.span, wanted))
            }
            Form::Name(name) => {
                let operand = self.named_value(name)?;
                Ok(self.hidden_option(name, &operand, wanted).unwrap_or(operand))
            }
            Form::In(state) => {
                let state = self.state_named(state)?;
                self.value(Node::In(state), Type::Bool)
            }
            Form::Not(inner) => {
                let inner = self.typed(inner, Type::Bool)?;
                self.value(Node::Unary(Unary::Not, inner), Type::Bool)
            }
            Form::Negate(inner) => {
                let operand = self.operand(inner)?;
                let (inner, ty) = self.quantity(operand, &inner.span)?;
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
                let (then_operand, other_operand) = self.both(then, other.as_ref())?;
                let other_span = &other.as_ref().unwrap_or(then).span;
                if then_operand.is_places() || other_operand.is_places() {
                    let then = self.convert(then_operand, Type::Places, &then.span)?;
                    let other = self.convert(other_operand, Type::Places, other_span)?;
                    return self.value(Node::If(condition?, then, other), Type::Places);
                }
                let branches = self.unify(then_operand, &then.span, other_operand, other_span)?;
                self.value(Node::If(condition?, branches.left, branches.right), branches.ty)
            }
            Form::Call(name, arguments) => self.call(name, arguments, &expr.span),
            Form::Places(places) => self.places_in_brackets(places, &expr.span),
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
            Infix::Where => self.filtered(left, right),
            Infix::And => {
                let (left, right) = self.pair(left, right, Type::Bool)?;
                self.value(Node::And(left, right), Type::Bool)
            }
            Infix::Or => {
                let (left, right) = self.pair(left, right, Type::Bool)?;
                self.value(Node::Or(left, right), Type::Bool)
            }
            Infix::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual)) => {
                let (left_operand, right_operand) = self.both(left, Some(right))?;
                let SameType { left, right, .. } =
                    self.unify(left_operand, &left.span, right_operand, &right.span)?;
                let is_none = |side| self.constant_of(side) == Some(Value::Absent);
                // A parameter may well be given `none`.
                if (is_none(left) || is_none(right)) && !self.is_writing_out() {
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
                let left_operand = self.operand(left);
                let right_operand = self.operand(right);
                let is_places = |operand: &Compiled<Operand>| operand.as_ref().is_ok_and(Operand::is_places);
                if operator == Binary::Add && (is_places(&left_operand) || is_places(&right_operand)) {
                    let left = self.convert(left_operand?, Type::Places, &left.span)?;
                    let right = self.convert(right_operand?, Type::Places, &right.span)?;
                    return self.join(left, right, span);
                }
                let left = left_operand.and_then(|operand| self.quantity(operand, &left.span));
                let right = right_operand.and_then(|operand| self.quantity(operand, &right.span));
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
    pub(super) fn quantity(&mut self, operand: Operand, span: &Span) -> Compiled<(NodeId, Type)> {
        let is_place = matches!(operand, Operand::Value(_, Type::Point | Type::Thing));
        let ty = if is_place { Type::Point } else { Type::Number };
        Ok((self.convert(operand, ty, span)?, ty))
    }

    /// Two expressions that should have one type. A missing second one is absent.
    fn both(&mut self, left: &Expr<'a>, right: Option<&Expr<'a>>) -> Compiled<(Operand, Operand)> {
        let left = self.operand(left);
        let right = match right {
            Some(right) => self.operand_like(right, left.as_ref().ok().and_then(Operand::ty)),
            None => Ok(Operand::None),
        };
        Ok((left?, right?))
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

    pub(super) fn convert(&mut self, operand: Operand, wanted: Type, span: &Span) -> Compiled<NodeId> {
        match operand {
            Operand::None => Ok(self.constant(Value::Absent)),
            Operand::Value(node, ty) if ty == wanted => Ok(node),
            Operand::Value(node, Type::Thing) if wanted == Type::Point => {
                Ok(self.node(Node::Unary(Unary::Position, node)))
            }
            Operand::List(list, _) if wanted == Type::Places => Ok(self.places_of(list)),
            other => Err(self.mismatch(&other, wanted, span)),
        }
    }

    pub(super) fn mismatch(&mut self, operand: &Operand, wanted: Type, span: &Span) -> Reported {
        let vocabulary = &self.program.vocabulary;
        let describe = |ty| match ty {
            Type::Bool => "a condition".into(),
            Type::Things => "a list of things".into(),
            Type::Places => "a list of places".into(),
            ty => format!("a {}", vocabulary.type_name(ty)),
        };
        let found = operand.ty();
        let message =
            format!("expected {}, found {}", describe(wanted), found.map_or("`none`".into(), describe));
        let help = match (wanted, found) {
            (Type::Places, Some(Type::Thing | Type::Point)) => {
                Some("put it in square brackets, as in `[here]`".into())
            }
            (Type::Things, Some(Type::Places)) => None,
            (Type::Bool, Some(Type::Things | Type::Places)) => Some("ask `any(…)`".into()),
            (Type::Number, Some(Type::Things | Type::Places)) => Some("ask `count(…)`".into()),
            (_, Some(Type::Things | Type::Places)) => Some("pick one with `nearest(…)`".into()),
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

    fn field(&mut self, owner: &Expr<'a>, name: &Name) -> Compiled<Operand> {
        if matches!(&*owner.form, Form::Name(owner) if owner.text == "settings" && !self.is_bound(owner.text))
        {
            return self.setting(name);
        }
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
                let mut problem = Problem::new(&name.span, "a point has only the fields `x` and `y`");
                if name.text == "distance" {
                    problem = problem.help(format!("write `distance({})`", self.quote(&owner.span)));
                }
                Err(self.report(problem))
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
