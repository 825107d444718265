//! No text stops the analysis.

use hivestate_brain::analysis::{Analysis, Symbol, TextEdit};
use hivestate_brain::{FUNCTIONS, STATEMENTS, limits};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{HEADER, analyse};

const PIECES: &str = "\n \n \n \r\n { } { } ( ) [ ] , . : = -> < + - # \" “ é 🐝 \u{feff} 1 2s a a b hp hurt enemies home it calm go settings \
    brain for not in as where and then else until set tell resume optional costs";

fn assert_nested(symbols: &[Symbol], within: &std::ops::Range<usize>) {
    for Symbol { name, span, name_span, children, .. } in symbols {
        assert!(!name.is_empty() && within.start <= span.start && span.end <= within.end);
        assert!(span.start <= name_span.start && name_span.end <= span.end);
        assert_nested(children, span);
    }
}

fn ask_everything(analysis: &Analysis, places: impl Iterator<Item = usize>) {
    let text = analysis.text();
    assert_nested(&analysis.outline(), &(0..text.len()));
    let highlights = analysis.highlights();
    assert!(highlights.is_sorted_by(|one, next| one.span.end <= next.span.start));
    assert!(highlights.iter().all(|highlight| !text[highlight.span.clone()].contains('\n')));
    for fix in analysis.diagnostics().iter().flat_map(|diagnostic| &diagnostic.fixes) {
        assert_ne!(TextEdit::apply(&fix.edits, text), text);
    }
    for at in places {
        analysis.hover(at);
        if let Some(list) = analysis.completions(at) {
            assert!(
                list.replaces.start <= at && at <= list.replaces.end && text.get(list.replaces).is_some()
            );
        }
        if let Ok(edits) = analysis.rename(at, "fresh") {
            let declaration = analysis.definition(at).unwrap();
            assert!(edits.iter().any(|edit| edit.span == declaration));
        }
    }
}

fn nonsense() -> impl Strategy<Value = String> {
    let words: Vec<_> = STATEMENTS.iter().chain(FUNCTIONS).map(|&(word, _)| word).collect();
    let pieces: Vec<_> = PIECES.split(' ').collect();
    let piece = prop_oneof![1 => prop::sample::select(words), 2 => prop::sample::select(pieces)];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nonsense_gets_answers_that_fit_the_text(body in nonsense(), has_header: bool) {
        let text = if has_header { format!("{HEADER}{body}") } else { body };
        ask_everything(&analyse(&text), (0..text.len() + 3).step_by(2));
    }
}

#[test]
fn a_long_text_neither_overflows_the_stack_nor_stalls() {
    for (start, piece) in [
        ("when ", "("),
        ("when ", "not "),
        ("when ", "enemies as a where "),
        ("", "state a {"),
        ("", "choice c { a }\n"),
        ("", "behaviour b(a: number) {\n"),
        ("on hit(", "a, "),
        ("", "let a = 1 }"),
        ("", "# a\n"),
    ] {
        let text = format!("{HEADER}{start}{}", piece.repeat((limits::SOURCE_BYTES / 4) / piece.len()));
        ask_everything(&analyse(&text), [text.len()].into_iter());
    }
}

#[test]
fn a_text_over_the_limit_has_only_its_error() {
    let analysis = analyse(&format!("{HEADER}let a = 1{}", "\n".repeat(limits::SOURCE_BYTES)));
    assert!(analysis.diagnostics()[0].message.contains("at most"));
    assert!(
        analysis.outline().is_empty()
            && analysis.highlights().is_empty()
            && analysis.completions(0).is_none()
    );
}
