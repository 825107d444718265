//! The editors' analysis reads a brain by itself, so these hold it to the compiler, on every brain that we ship.

use hivestate_brain::analysis::{Analysis, Highlight, Kind, TextEdit};
use hivestate_brain::{Brain, Vocabulary};
use hivestate_games::GAMES;
use hivestate_sim::GameEntry;

use crate::docs;

fn for_each_brain(mut test: impl FnMut(&Analysis, &[&Vocabulary])) {
    let games: Vec<_> = GAMES.iter().map(GameEntry::vocabulary).collect();
    let games: Vec<_> = games.iter().collect();
    let mut texts = docs::blocks("brain");
    for game in GAMES {
        texts.extend(game.info.brains.iter().map(|brain| brain.text.to_owned()));
    }
    for text in texts {
        test(&Analysis::new(&text, &games), &games);
    }
}

fn declarations(analysis: &Analysis) -> Vec<Highlight> {
    let mut names = analysis.highlights();
    names.retain(|name| analysis.definition(name.span.start) == Some(name.span.clone()));
    names
}

#[test]
fn every_word_is_known() {
    for_each_brain(|analysis, _| {
        let blank_out = |known: Highlight| TextEdit { span: known.span, text: String::new() };
        let edits: Vec<_> = analysis.highlights().into_iter().map(blank_out).collect();
        let rest = TextEdit::apply(&edits, analysis.text());
        assert!(!rest.contains(char::is_alphanumeric), "{rest}\n{}", analysis.text());
    });
}

#[test]
fn every_word_is_offered_where_it_stands() {
    for_each_brain(|analysis, _| {
        // Each case reads the whole text, and a long brain says the same things many times.
        let step = analysis.text().len() / 1500 + 1;
        for Highlight { span, kind } in analysis.highlights().into_iter().step_by(step) {
            let is_new = analysis.definition(span.start) == Some(span.clone());
            if is_new || matches!(kind, Kind::Comment | Kind::Number | Kind::Text) {
                continue;
            }
            let word = &analysis.text()[span.clone()];
            let items = analysis.completions(span.end).map_or(Vec::new(), |list| list.items);
            let is_offered = items.iter().any(|item| item.name == word && item.kind == kind);
            assert!(is_offered, "{}", &analysis.text()[..span.end]);
        }
    });
}

#[test]
fn renaming_every_name_leaves_the_same_program() {
    for_each_brain(|analysis, games| {
        // A name of the same length leaves every place as it was. Its capital shows that each use was found.
        let mut edits = Vec::new();
        for name in declarations(analysis) {
            for span in analysis.references(name.span.start) {
                edits.push(TextEdit { text: analysis.text()[span.clone()].to_uppercase(), span });
            }
        }
        edits.sort_by_key(|edit| edit.span.start);
        edits.dedup();
        let renamed = TextEdit::apply(&edits, analysis.text());
        let brain =
            Brain::compile_for(&renamed, games).unwrap_or_else(|problems| panic!("{problems}\n{renamed}"));
        let program = |brain: &Brain| format!("{brain:?}").to_lowercase();
        assert!(program(&brain) == program(analysis.brain().unwrap()), "{renamed}");
    });
}

#[test]
fn every_value_has_the_type_that_the_compiler_gives_it() {
    for_each_brain(|analysis, games| {
        let mut claims = String::new();
        let mut points = Vec::new();
        for symbol in analysis.outline() {
            if let (Kind::Const | Kind::Let | Kind::Var, name, ty) = (symbol.kind, symbol.name, symbol.detail)
            {
                claims += &format!("\nlet is_{name}_(value: {ty}) = 1\nlet {name}_ = is_{name}_({name})");
                if matches!(&*ty, "point" | "places") {
                    points.push(name);
                }
            }
        }
        let compile = |more: &str| Brain::compile_for(&format!("{}{more}", analysis.text()), games).err();
        assert_eq!(compile(&claims), None, "{}{claims}", analysis.text());
        // A thing would pass for a point too.
        let denials: String = points.iter().map(|name| format!("\nvar {name}_: thing = {name}")).collect();
        assert_eq!(compile(&denials).map_or(0, |problems| problems.len()), points.len(), "{denials}");
    });
}
