//! A diagnostic as a terminal shows it, with carets under the lines that it is about.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Severity};

pub(super) fn report(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut title = level.primary_title(&diagnostic.message);
    if let Some(code) = &diagnostic.code {
        title = title.id(code);
    }
    let mut group = Group::with_title(title);
    if let Some(text) = diagnostic.text.as_deref()
        && let Some(span) = diagnostic.span.clone()
    {
        let mut snippet = Snippet::source(text)
            .path(diagnostic.file.as_deref())
            .annotation(AnnotationKind::Primary.span(span).label(diagnostic.help.as_deref()));
        for place in &diagnostic.related {
            snippet =
                snippet.annotation(AnnotationKind::Context.span(place.span.clone()).label(&place.label));
        }
        group = group.element(snippet);
    }
    let mut report = Renderer::plain().render(&[group]);
    for note in &diagnostic.notes {
        report += &format!("\n  = note: {note}");
    }
    report
}
