//! Gives a brain the one layout. Only white space changes, so every word stays, in its order. That keeps the random
//! numbers too, which go by the order of the calls and not by their lines or columns.

mod lines;
mod operands;
mod pieces;
mod printing;

use crate::{Problem, Problems, limits, syntax};

/// The text in the one layout, with its comments, its byte order mark and its kind of line end. It needs no game.
///
/// It fails if the syntax is wrong, or if the text is too large for a brain before or after.
pub fn format(text: &str) -> Result<String, Problems> {
    if text.len() > limits::SOURCE_BYTES {
        return Err(too_large(text, "a brain"));
    }
    let file = match syntax::parse(text) {
        (Some(file), problems) if problems.is_empty() => file,
        (_, problems) => return Err(Problems::locate(problems, text)),
    };
    let lines = lines::arrange(&pieces::split(text), &operands::starts(&file));
    printing::print(&lines, text).ok_or_else(|| too_large(text, "once it is laid out, a brain"))
}

fn too_large(text: &str, subject: &str) -> Problems {
    let message = format!("{subject} may have at most {} bytes", limits::SOURCE_BYTES);
    Problems::locate(vec![Problem::new(&(0..0), message)], text)
}
