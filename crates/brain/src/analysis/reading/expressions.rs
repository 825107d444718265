//! Reads expressions, and works out their types.

use super::super::Kind;
use super::super::names::{DefinitionId, Namespace, Wanted};
use super::{Expected, Read, Reader, Stuck};
use crate::syntax::ast::Infix;
use crate::syntax::{Binding, TokenKind, infix};
use crate::{Type, limits};

/// No brain that compiles has this many locals at once. The limit keeps looking one up quick.
const MOST_LOCALS: usize = 2 * limits::EXPRESSION_DEPTH + limits::PARAMETERS;

/// What is known of an expression.
#[derive(Clone, Copy, Default)]
pub(super) struct Operand {
    pub ty: Option<Type>,
    /// For a list, the name after `as`.
    pub alias: Option<DefinitionId>,
}

impl Operand {
    pub fn of(ty: Type) -> Self {
        Self { ty: Some(ty), alias: None }
    }

    pub fn item_type(self) -> Type {
        if self.ty == Some(Type::Places) { Type::Point } else { Type::Thing }
    }

    pub fn is_place(self) -> bool {
        matches!(self.ty, Some(Type::Point | Type::Thing))
    }

    fn is_list(self) -> bool {
        matches!(self.ty, Some(Type::Places | Type::Things))
    }

    /// A value that is this one or the other. Beside a point, a thing stands for its position.
    pub fn or(self, other: Self) -> Self {
        match other.ty {
            Some(ty @ (Type::Point | Type::Places)) => Self::of(ty),
            _ => Self { ty: self.ty.or(other.ty), alias: None },
        }
    }
}

impl Reader<'_, '_> {
    pub(super) fn value(&mut self, ty: Type) -> Read {
        self.expression(Wanted::Of(ty)).map(drop)
    }

    pub(super) fn expression(&mut self, wanted: Wanted) -> Read<Operand> {
        self.tighter_than(Binding::Loosest, wanted)
    }

    pub(super) fn bind(&mut self, local: DefinitionId) {
        if self.locals.len() < MOST_LOCALS {
            self.locals.push(local);
        }
    }

    /// Reads an expression about each item of a list, which it knows as `it` or by the alias.
    pub(super) fn per_item(&mut self, list: Operand, floor: Binding, wanted: Wanted) -> Read<Operand> {
        let outer_locals = self.locals.len();
        self.bind(self.names.items[usize::from(list.item_type() == Type::Point)]);
        if let Some(alias) = list.alias {
            self.bind(alias);
        }
        let result = self.tighter_than(floor, wanted);
        self.locals.truncate(outer_locals);
        result
    }

    fn tighter_than(&mut self, floor: Binding, wanted: Wanted) -> Read<Operand> {
        if self.tokens.nesting >= limits::EXPRESSION_DEPTH {
            return Err(Stuck);
        }
        self.tokens.nesting += 1;
        let result = self.operators(floor, wanted);
        self.tokens.nesting -= 1;
        result
    }

    fn operators(&mut self, floor: Binding, wanted: Wanted) -> Read<Operand> {
        let mut left = self.operand(wanted)?;
        loop {
            if self.is_at_cursor() {
                self.expect_operators(left);
                return Ok(left);
            }
            if self.tokens.eat(".") {
                left = self.field(left, wanted)?;
            } else if floor < Binding::Filter && self.keyword("as") {
                let alias = self.new_name(Kind::Parameter)?;
                self.names[alias].ty = Some(left.item_type());
                left.alias = Some(alias);
            } else if let Some((operator, binding)) = infix(self.tokens.peek(0).text)
                && binding > floor
            {
                left = self.right_side(left, operator, binding)?;
            } else {
                return Ok(left);
            }
        }
    }

    fn expect_operators(&mut self, left: Operand) {
        if left.is_list() || left.ty.is_none() {
            self.expect(Expected::Keyword("where"));
            self.expect(Expected::Keyword("as"));
        }
        if left.ty.is_none_or(|ty| ty == Type::Bool) {
            self.expect(Expected::Keyword("and"));
            self.expect(Expected::Keyword("or"));
        }
    }

    fn right_side(&mut self, left: Operand, operator: Infix, binding: Binding) -> Read<Operand> {
        if self.next_word().is_some() {
            self.take_keyword();
        } else {
            self.tokens.advance();
        }
        let wanted = match operator {
            Infix::Where => return self.per_item(left, binding, Wanted::Of(Type::Bool)).map(|_| left),
            Infix::And | Infix::Or => Wanted::Of(Type::Bool),
            Infix::Arithmetic(_) if binding == Binding::Product => Wanted::Of(Type::Number),
            _ if left.is_place() => Wanted::Of(Type::Point),
            _ if left.is_list() => Wanted::List,
            _ => Wanted::like(left.ty),
        };
        let right = self.tighter_than(binding, wanted)?;
        Ok(Operand::of(match operator {
            Infix::Arithmetic(_) if left.is_list() || right.is_list() => Type::Places,
            Infix::Arithmetic(_) if left.is_place() || right.is_place() => Type::Point,
            Infix::Arithmetic(_) => Type::Number,
            _ => Type::Bool,
        }))
    }

    fn field(&mut self, owner: Operand, wanted: Wanted) -> Read<Operand> {
        let is_point = owner.ty == Some(Type::Point);
        let namespace = if is_point { Namespace::Axis } else { Namespace::Field };
        if self.is_at_cursor() {
            if owner.is_place() || owner.ty.is_none() {
                self.expect(Expected::Field { namespace, wanted });
            }
            return Err(Stuck);
        }
        let field = self.name(namespace)?;
        // A point's position is itself.
        if is_point && self.tokens.last().text == "position" {
            return Ok(owner);
        }
        Ok(self.operand_of(field))
    }

    pub(super) fn operand_of(&self, definition: Option<DefinitionId>) -> Operand {
        definition.map_or_else(Operand::default, |id| Operand {
            ty: self.names[id].ty,
            alias: self.names[id].alias,
        })
    }

    fn operand(&mut self, wanted: Wanted) -> Read<Operand> {
        if self.is_at_cursor() {
            // In a behaviour's body, it is the outermost statement that declares.
            let outermost = self.open.first().map_or(self.statements.len() - 1, |&(statement, _)| statement);
            let declared = self.statements[outermost].declares;
            let declared = declared.filter(|&id| !matches!(self.names[id].kind, Kind::State | Kind::Node));
            self.expected.push(Expected::Value { wanted, locals: self.locals.clone(), declared });
            return Err(Stuck);
        }
        let kind = self.tokens.peek(0).kind;
        match kind {
            TokenKind::Word => self.word(wanted),
            TokenKind::Number => {
                self.tokens.advance();
                Ok(Operand::of(Type::Number))
            }
            TokenKind::Text | TokenKind::MisquotedText => {
                self.tokens.advance();
                Ok(Operand::default())
            }
            _ if self.tokens.eat("-") => {
                let inner = self.tighter_than(Binding::Product, Wanted::Of(Type::Number))?;
                Ok(Operand::of(if inner.is_place() { Type::Point } else { Type::Number }))
            }
            _ if self.tokens.eat("[") => {
                self.items_up_to("]", &mut |reader, _| reader.value(Type::Point))?;
                Ok(Operand::of(Type::Places))
            }
            _ => {
                self.sign("(")?;
                let inner = self.expression(wanted)?;
                self.sign(")")?;
                Ok(inner)
            }
        }
    }

    fn word(&mut self, wanted: Wanted) -> Read<Operand> {
        let word = self.tokens.advance().text;
        let has_operand = self.is_at_cursor() || self.tokens.starts_operand(0);
        let next = self.tokens.peek(0).clone();
        self.tokens.go_back_to(self.tokens.position() - 1);
        match word {
            "not" if has_operand => {
                self.take_keyword();
                self.tighter_than(Binding::Not, Wanted::Of(Type::Bool))?;
                Ok(Operand::of(Type::Bool))
            }
            "in" if has_operand && next.kind == TokenKind::Word => {
                self.take_keyword();
                self.name(Namespace::State)?;
                Ok(Operand::of(Type::Bool))
            }
            "if" if has_operand => self.if_then_else(wanted),
            _ if next.text == "(" => self.call(),
            "settings" if next.text == "." && self.value_named(word, Wanted::Any).is_none() => {
                self.take_keyword();
                self.tokens.advance();
                let setting = self.name(Namespace::Setting)?;
                Ok(self.operand_of(setting))
            }
            _ => {
                let is_operand_of_more = next.text == "." || infix(next.text).is_some_and(binds_tightly);
                let wanted = if is_operand_of_more { Wanted::Any } else { wanted };
                let value = self.value_named(word, wanted);
                let is_state = self.names.find(Namespace::State, word).is_some();
                if value.is_none() && is_state && wanted == Wanted::Of(Type::Bool) {
                    // Its `in` has been forgotten.
                    self.name(Namespace::State)?;
                    return Ok(Operand::of(Type::Bool));
                }
                self.take_word(Some(Namespace::Value), value);
                Ok(self.operand_of(value))
            }
        }
    }

    fn if_then_else(&mut self, wanted: Wanted) -> Read<Operand> {
        self.take_keyword();
        self.value(Type::Bool)?;
        if !self.keyword("then") {
            return Err(Stuck);
        }
        let then = self.expression(wanted)?;
        if !self.keyword("else") {
            return Ok(then.or(Operand::default()));
        }
        let other = self.expression(then.ty.map_or(wanted, Wanted::Of))?;
        Ok(then.or(other))
    }

    /// Where the usual meaning of a name does not fit, an option of the wanted choice does, as in the compiler.
    pub(super) fn value_named(&self, name: &str, wanted: Wanted) -> Option<DefinitionId> {
        let local = self.locals.iter().rev().copied().find(|&local| self.names[local].name == name);
        let usual = local.or_else(|| self.names.find(Namespace::Value, name))?;
        if let Wanted::Of(choice @ Type::Choice(_)) = wanted
            && self.names[usual].ty.is_some_and(|ty| ty != choice)
            && let Some(option) = self.names.options(choice).find(|&option| self.names[option].name == name)
        {
            return Some(option);
        }
        Some(usual)
    }
}

fn binds_tightly((_, binding): (Infix, Binding)) -> bool {
    binding >= Binding::Compare
}
