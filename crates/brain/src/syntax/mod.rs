//! Text in, syntax tree out. No word is reserved: each keyword is known by its place.

mod cursor;
mod expressions;
mod keywords;
mod statements;
mod tokens;
pub(crate) mod tree;

pub(crate) use expressions::too_deep;
pub use keywords::STATEMENTS;
pub(crate) use statements::parse;
