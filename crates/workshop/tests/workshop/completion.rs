//! The words of the reference, and the answers that the editor gets about a text.

use hivestate_brain::{FUNCTIONS, STATEMENTS};
use serde_json::{Value, json};

use crate::host::{Host, as_the_page_reads};

/// The kind, the name and the detail of each, with spaces between them.
fn spelled(words: &Value) -> Vec<String> {
    let spell =
        |word: &Value| ["kind", "name", "detail"].map(|field| word[field].as_str().unwrap()).join(" ");
    words.as_array().unwrap().iter().map(spell).collect()
}

#[test]
fn a_games_words_include_its_settings_and_all_of_the_languages() {
    let welcome = as_the_page_reads(&Host::plain().catalog.welcome(true));
    let words = spelled(&welcome["games"][0]["words"]);
    let mut wanted =
        ["setting length number", "action mark mark(PLACE) or mark(PLACES)"].map(String::from).to_vec();
    wanted.extend(FUNCTIONS.iter().map(|(name, usage)| format!("function {name} {usage}")));
    wanted.extend(STATEMENTS.iter().map(|(name, usage)| format!("statement {name} {usage}")));
    for word in wanted {
        assert!(words.contains(&word), "{word}");
    }
}

fn answer(text: &str, question: Value) -> Value {
    let mut host = Host::plain();
    host.use_tool(
        json!({ "type": "analyse", "game": "race", "text": text, "number": 1, "question": question }),
    );
    host.last("analysed")["answer"].clone()
}

/// The words that are offered at the end of a text.
fn offered_after(text: &str) -> Vec<String> {
    let list = answer(text, json!({ "type": "completions", "at": text.encode_utf16().count() }));
    let suggestions = list["suggestions"].as_array().cloned().unwrap_or_default();
    spelled(&suggestions.iter().map(|suggestion| suggestion["word"].clone()).collect())
}

#[test]
fn a_text_gives_its_own_words_even_while_it_is_half_written() {
    let text = "brain mine for race
        choice pace { slow, # and steady
          fast }
        let ahead(mark: number) = covered > mark
        behaviour dash(stride: number) { sequence burst { keep run(stride) } }
        committed selector plan {
          race {
          ";
    for (ending, word) in [
        ("var a: ", "type places "),
        ("var a: ", "type pace "),
        ("check exists(", "option slow pace"),
        ("check exists(", "option fast pace"),
        ("check ", "function ahead ahead(mark: number): bool"),
        ("run ", "title dash dash(stride: number)"),
        ("check failed(", "title burst "),
        ("check failed(", "title plan "),
    ] {
        assert!(offered_after(&format!("{text}{ending}")).contains(&word.into()), "{word}");
    }
}

#[test]
fn comments_and_quoted_texts_declare_nothing() {
    assert!(
        offered_after("# behaviour old() {\ndo log(\"{ race on }\")\nbehaviour\nwhen failed(").is_empty()
    );
}

#[test]
fn places_are_counted_as_javascript_does() {
    let text = "\u{feff}brain é for race # 🐝\ndo\u{a0}run(coverd), run(covered)";
    let colours = answer(text, json!({ "type": "colours", "from": 20, "to": 24 }));
    let wanted =
        json!([{ "from": 18, "to": 22, "kind": "comment" }, { "from": 23, "to": 25, "kind": "statement" }]);
    assert_eq!(colours["colours"], wanted);

    let meaning = answer(text, json!({ "type": "meaning", "at": 45 }));
    assert_eq!([&meaning["from"], &meaning["to"]], [43, 50]);
    assert_eq!(meaning["about"], "How far you have come.");
    assert_eq!(answer(text, json!({ "type": "meaning", "at": 999 })), Value::Null);

    let mut host = Host::plain();
    host.use_tool(json!({ "type": "check", "game": "race", "text": text, "number": 1 }));
    let fix = &host.last("checked")["findings"][0]["fixes"][0];
    assert_eq!(fix["changes"], json!([{ "from": 30, "to": 36, "insert": "covered" }]));
}
