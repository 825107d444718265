//! What the editor is told of the mistakes in a text.

use hivestate_brain::analysis::{Analysis, Diagnostic, Fix, Severity};
use hivestate_brain::{Brain, Vocabulary};

use super::offsets::{Offsets, PageText};
use crate::protocol::{Change, Mark, QuickFix};

/// The errors in a text, or else what the checker finds.
pub fn check(vocabulary: &Vocabulary, text: &str) -> Vec<Mark> {
    let text = PageText::new(text);
    let analysis = Analysis::new(text.text(), &[vocabulary]);
    if let Some(brain) = analysis.brain()
        && brain.vocabulary().game() != vocabulary.game()
    {
        let message = format!("start it with `brain {} for {}`", brain.name(), vocabulary.game());
        return vec![Mark { from: 0, to: 0, line: 1, is_error: true, message, fixes: Vec::new() }];
    }
    marks(&text, analysis.diagnostics())
}

/// What the checker finds in a brain that loads.
pub fn findings(brain: &Brain) -> Vec<Mark> {
    marks(&PageText::new(brain.text()), Analysis::of(brain).diagnostics())
}

fn marks(text: &PageText, diagnostics: Vec<Diagnostic>) -> Vec<Mark> {
    let mut offsets = text.offsets();
    diagnostics.into_iter().map(|diagnostic| mark(&mut offsets, diagnostic)).collect()
}

fn mark(offsets: &mut Offsets, diagnostic: Diagnostic) -> Mark {
    let message = match &diagnostic.help {
        Some(help) => format!("{}; {help}", diagnostic.message),
        None => diagnostic.message,
    };
    Mark {
        from: offsets.of(diagnostic.span.start),
        to: offsets.of(diagnostic.span.end),
        line: diagnostic.line,
        is_error: diagnostic.severity == Severity::Error,
        message,
        fixes: diagnostic.fixes.into_iter().map(|fix| quick_fix(offsets, fix)).collect(),
    }
}

fn quick_fix(offsets: &mut Offsets, fix: Fix) -> QuickFix {
    let mut changes = Vec::new();
    for edit in fix.edits {
        changes.push(Change {
            from: offsets.of(edit.span.start),
            to: offsets.of(edit.span.end),
            insert: edit.text,
        });
    }
    QuickFix { title: fix.title, changes }
}
