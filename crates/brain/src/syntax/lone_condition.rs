//! Parses a condition that stands by itself.

use super::ast::{Expr, File, Name, State};
use super::cursor::Cursor;
use super::tokens::Kind;
use crate::{Problem, limits};

/// The condition, and an empty file for it to be compiled in.
pub(crate) fn parse_condition(text: &str) -> Result<(File<'_>, Expr<'_>), Problem> {
    if text.len() > limits::SOURCE_BYTES {
        let message = format!("a condition may have at most {} bytes", limits::SOURCE_BYTES);
        return Err(Problem::new(&(0..0), message));
    }
    let mut cursor = Cursor::of_condition(text);
    let expression = cursor.expression().map_err(|mut problem| {
        problem.message = problem.message.replace("the end of the file", "the end of the condition");
        problem
    })?;
    if cursor.peek(0).kind != Kind::FileEnd {
        return Err(cursor.expected("the end of the condition"));
    }
    let file = File {
        text,
        game: None,
        declarations: vec![],
        states: vec![State::new(Name { text: "", span: 0..0, line: 1 }, 0, false)],
        rules: vec![],
        bests: vec![],
        stray_texts: cursor.stray_texts(),
    };
    Ok((file, expression))
}
