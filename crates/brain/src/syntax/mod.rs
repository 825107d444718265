//! Text in, syntax tree out. No word is reserved: each keyword is known by its place.

mod cursor;
mod expressions;
mod statements;
mod tokens;
pub(crate) mod tree;

pub(crate) use expressions::too_deep;
pub(crate) use statements::parse;
