//! Errors, the checker's findings, and their quick fixes.

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Diagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity,
};
use hivestate_brain::analysis::{self, Severity};

use crate::client::Client;
use crate::document::Document;
use crate::requests::Answer;

pub fn all(document: &Document, client: &Client) -> Vec<Diagnostic> {
    document.diagnostics().iter().map(|found| translate(found, document, client)).collect()
}

fn translate(found: &analysis::Diagnostic, document: &Document, client: &Client) -> Diagnostic {
    let mut message = found.message.clone();
    if let Some(help) = &found.help {
        message += &format!("\nhelp: {help}");
    }
    let mut related = Vec::new();
    for (span, note) in &found.related {
        let location = document.location(span);
        if client.shows_related_places() {
            related.push(DiagnosticRelatedInformation { location, message: note.clone() });
        } else {
            message += &format!("\nline {}: {note}", location.range.start.line + 1);
        }
    }
    let severity = match found.severity {
        Severity::Error => DiagnosticSeverity::Error,
        Severity::Warning => DiagnosticSeverity::Warning,
        Severity::Advice => DiagnosticSeverity::Information,
    };
    Diagnostic {
        range: document.text.range(&found.span),
        severity: Some(severity),
        source: Some("hivestate".into()),
        message: message.into(),
        related_information: Some(related).filter(|related| !related.is_empty()),
        ..Default::default()
    }
}

/// The fixes for all that is on the lines of the range, so that the cursor need not be on the very word.
pub fn quick_fixes(
    document: &Document,
    client: &Client,
    params: CodeActionParams,
) -> Answer<Option<Vec<CodeActionResponse>>> {
    let covers_fixes =
        |kind: &CodeActionKind| matches!(kind, CodeActionKind::QuickFix | CodeActionKind::Empty);
    let are_wanted = params.context.only.is_none_or(|kinds| kinds.iter().any(covers_fixes));
    if !are_wanted || !client.takes_quick_fixes() {
        return Ok(None);
    }
    let mut actions = Vec::new();
    for found in document.diagnostics() {
        let range = document.text.range(&found.span);
        if range.end.line < params.range.start.line || range.start.line > params.range.end.line {
            continue;
        }
        for fix in &found.fixes {
            let action = CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![translate(found, document, client)]),
                edit: Some(document.workspace_edit(&fix.edits, client)),
                ..Default::default()
            };
            actions.push(action.into());
        }
    }
    Ok(Some(actions))
}
