//! A brain is laid out, analysed, compiled, checked, and then played and explained for a moment.
#![no_main]

use hivestate_brain::Brain;
use hivestate_brain::analysis::{Analysis, TextEdit, format};
use hivestate_games::GAMES;
use hivestate_sim::{AgentId, Setup, Source, Take};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("fuzz", text);
    check_layout(text);
    analyse(text);
    if let Ok(brain) = Brain::compile(source.text()) {
        brain.check();
    }
    for game in GAMES {
        let Ok(brain) = game.compile(&source) else { continue };
        for finding in brain.check().with_advice() {
            source.warning(finding);
        }
        let mut setup = Setup::default();
        setup.brains.push(source.clone());
        let mut take = Take::start(game, &setup).unwrap();
        take.inspect(Some(AgentId(0)));
        for _ in 0..5 {
            take.tick();
        }
    }
});

/// Every answer fits the text.
fn analyse(text: &str) {
    let vocabularies: Vec<_> = GAMES.iter().map(|game| game.vocabulary()).collect();
    let games: Vec<_> = vocabularies.iter().collect();
    let analysis = Analysis::new(text, &games);
    analysis.outline();
    assert!(analysis.highlights().iter().all(|highlight| text.get(highlight.span.clone()).is_some()));
    for fix in analysis.diagnostics().iter().flat_map(|diagnostic| &diagnostic.fixes) {
        assert_ne!(TextEdit::apply(&fix.edits, text), text);
    }
    for at in [text.len() / 2, text.len()] {
        analysis.completions(at);
        analysis.hover(at);
        if let Ok(edits) = analysis.rename(at, "fresh") {
            TextEdit::apply(&edits, text);
        }
    }
}

/// Laying a brain out loses nothing, makes no mistake and mends none, and a second run changes nothing.
fn check_layout(text: &str) {
    let Ok(laid_out) = format(text) else { return };
    assert_eq!(format(&laid_out).as_ref(), Ok(&laid_out));
    assert_eq!(visible_letters(&laid_out), visible_letters(text));
    let nodes_and_rules =
        |text| Brain::compile(text).ok().map(|brain| (brain.nodes().count(), brain.rules().count()));
    assert_eq!(nodes_and_rules(&laid_out), nodes_and_rules(text));
}

/// They are sorted, since a `{` may move up past a comment.
fn visible_letters(text: &str) -> Vec<char> {
    let is_visible = |letter: &char| !letter.is_whitespace() && !['\u{feff}', '\u{200b}'].contains(letter);
    let mut letters: Vec<_> = text.chars().filter(is_visible).collect();
    letters.sort_unstable();
    letters
}
