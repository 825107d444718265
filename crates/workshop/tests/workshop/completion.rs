//! The words that the editor is given to complete.

use hivestate_brain::{FUNCTIONS, STATEMENTS};
use serde_json::{Value, json};

use crate::host::{Host, as_the_page_reads};

/// The kind, the name and the detail of each, with spaces between them.
fn spelled(words: &Value) -> Vec<String> {
    let spell =
        |word: &Value| ["kind", "name", "detail"].map(|field| word[field].as_str().unwrap()).join(" ");
    words.as_array().unwrap().iter().map(spell).collect()
}

fn declared_in(text: &str) -> Vec<String> {
    let mut host = Host::plain();
    host.use_tool(json!({ "type": "check", "game": "race", "text": text, "number": 1 }));
    spelled(&host.last("checked")["words"])
}

#[test]
fn a_games_words_include_its_settings_and_all_of_the_languages() {
    let welcome = as_the_page_reads(&Host::plain().catalog.welcome(true));
    let words = spelled(&welcome["games"][0]["words"]);
    let mut wanted = ["setting length number", "type places type", "action mark mark(PLACE) or mark(PLACES)"]
        .map(String::from)
        .to_vec();
    wanted.extend(FUNCTIONS.iter().map(|(name, usage)| format!("function {name} {usage}")));
    wanted.extend(STATEMENTS.iter().map(|(name, usage)| format!("statement {name} {usage}")));
    for word in wanted {
        assert!(words.contains(&word), "{word}");
    }
}

#[test]
fn a_text_gives_its_own_words_even_while_it_is_half_written() {
    let text = "brain mine for race
        choice pace { slow, # and steady
          fast }
        let plain = (1)
        let ahead(mark: number) = covered > mark
        behaviour dash(stride: number) { sequence burst { keep run(stride) } }
        committed selector plan {
          race {
          run ";
    let expected = [
        "type pace choice",
        "option slow pace",
        "option fast pace",
        "function ahead ahead(mark: number)",
        "behaviour dash dash(stride: number)",
        "node burst sequence",
        "node plan selector",
    ];
    assert_eq!(declared_in(text), expected);
}

#[test]
fn comments_and_quoted_texts_declare_nothing() {
    assert!(declared_in("# behaviour old() {\ndo log(\"{ race on }\")\nbehaviour\nchoice {").is_empty());
}
