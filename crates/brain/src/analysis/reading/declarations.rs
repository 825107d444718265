//! Reads declarations, and gives their names their types.

use super::super::Kind;
use super::super::names::{DefinitionId, Namespace, Wanted};
use super::{Block, Read, Reader, Stuck};
use crate::syntax::quote;
use crate::{Type, limits};

impl Reader<'_, '_> {
    pub(super) fn declaration(&mut self, keyword: &str) -> Read {
        let kind = match keyword {
            "team" if !self.keyword("var") => return Err(Stuck),
            "team" | "var" => Kind::Var,
            "const" => Kind::Const,
            "let" if self.tokens.peek(1).text == "(" => Kind::Function,
            "let" => Kind::Let,
            "message" => Kind::Message,
            "sense" => Kind::Sense,
            "field" => Kind::Field,
            "action" => Kind::Action,
            "query" => Kind::Query,
            "choice" => return self.choice(),
            _ => {
                self.statement().block = Some(Block::Tree);
                Kind::Behaviour
            }
        };
        let id = self.statement_name(kind)?;
        if matches!(kind, Kind::Function | Kind::Message | Kind::Action | Kind::Query | Kind::Behaviour) {
            self.parameters(id)?;
        }
        let has_type = self.tokens.eat(":");
        if has_type {
            self.names[id].ty = self.declared_type(kind)?;
        }
        if kind == Kind::Query {
            self.clause("costs", Type::Number)?;
        }
        if self.tokens.eat("=") {
            let wanted = if has_type { Wanted::like(self.names[id].ty) } else { Wanted::Any };
            let value = self.expression(wanted)?;
            if !has_type {
                self.names[id].ty = value.ty;
                self.names[id].alias = value.alias;
            }
        }
        Ok(())
    }

    fn declared_type(&mut self, kind: Kind) -> Read<Option<Type>> {
        let is_a_name = self.next_word().is_some() && self.tokens.ends_statement(1);
        if kind == Kind::Sense && !is_a_name {
            self.keyword("optional");
        }
        let ty = self.name(Namespace::Type)?;
        Ok(ty.and_then(|ty| self.names[ty].ty))
    }

    fn parameters(&mut self, owner: DefinitionId) -> Read {
        let start = self.tokens.last().span.start;
        let mut parameters = Vec::new();
        let result = self.parenthesized(&mut |reader, _| {
            let parameter = reader.new_name(Kind::Parameter)?;
            reader.bind(parameter);
            reader.sign(":")?;
            let ty = reader.declared_type(Kind::Parameter)?;
            reader.names[parameter].ty = ty;
            parameters.push(Wanted::like(ty));
            Ok(())
        });
        self.names[owner].parameters = parameters;
        self.names[owner].usage = quote(self.tokens.text, &self.tokens.span_from(start));
        result
    }

    fn choice(&mut self) -> Read {
        self.statement().block = Some(Block::Choice);
        let name = self.next_word().unwrap_or_default();
        let id = self.statement_name(Kind::Type)?;
        let has_room = self.names.vocabulary.choices().len() < limits::NAMES;
        if self.names[id].ty.is_none() && has_room {
            self.names[id].ty = Some(self.names.vocabulary.add_choice(name, &[]));
        }
        Ok(())
    }

    pub(super) fn option(&mut self) -> Read {
        let option = self.statement_name(Kind::Option)?;
        let choice = self.statement().parent.and_then(|parent| self.statements[parent].declares);
        self.names[option].ty = choice.and_then(|choice| self.names[choice].ty);
        self.tokens.eat(",");
        Ok(())
    }
}
