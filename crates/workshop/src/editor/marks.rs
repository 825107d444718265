//! What the editor is told of the mistakes in a text.

use hivestate_brain::{Brain, Problem, Vocabulary};
use hivestate_sim::Source;

use crate::protocol::Mark;

const MOST_MARKS: usize = 100;

/// The errors in a text, or else what the checker finds.
pub fn check(vocabulary: &Vocabulary, text: &str) -> Vec<Mark> {
    let source = Source::new("", text);
    match Brain::compile_for(source.text(), &[vocabulary]) {
        Ok(brain) if brain.vocabulary().game() != vocabulary.game() => {
            let message = format!("start it with `brain {} for {}`", brain.name(), vocabulary.game());
            vec![Mark { from: 0, to: 0, line: 1, is_error: true, message }]
        }
        Ok(brain) => findings(&brain),
        Err(problems) => problems.iter().map(|problem| mark(source.text(), problem, true)).collect(),
    }
}

/// What the checker finds in a brain that loads.
pub fn findings(brain: &Brain) -> Vec<Mark> {
    let findings = brain.check();
    let shown = findings.with_advice().take(MOST_MARKS);
    shown.map(|finding| mark(brain.text(), &finding.problem, false)).collect()
}

fn mark(text: &str, problem: &Problem, is_error: bool) -> Mark {
    let message = match &problem.help {
        Some(help) => format!("{}; {help}", problem.message),
        None => problem.message.clone(),
    };
    Mark {
        from: utf16_offset(text, problem.span.start),
        to: utf16_offset(text, problem.span.end),
        line: problem.line,
        is_error,
        message,
    }
}

/// The page counts places in a text as JavaScript does.
fn utf16_offset(text: &str, byte_offset: usize) -> usize {
    text[..text.floor_char_boundary(byte_offset)].encode_utf16().count()
}
