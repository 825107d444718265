//! Text in, abstract syntax tree out. No word is reserved: each keyword is known by its place.

mod actions;
pub(crate) mod ast;
mod cursor;
mod declarations;
mod expressions;
mod if_else;
mod keywords;
mod lone_condition;
mod recovery;
mod rules;
mod statements;
pub(crate) mod tokens;
mod trees;

pub(crate) use cursor::Cursor;
pub(crate) use expressions::{Binding, infix, too_deep};
pub use keywords::STATEMENTS;
pub(crate) use keywords::{DECLARATIONS, INNER_NODES, PLAIN_STATEMENTS, ROOTS};
pub(crate) use lone_condition::parse_condition;
pub(crate) use recovery::quote;
pub(crate) use statements::parse;
pub(crate) use tokens::{Kind as TokenKind, tokenize};
pub(crate) use trees::too_nested;
