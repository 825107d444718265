use hivestate_brain::analysis::{Kind, meaning_of};
use hivestate_brain::{FUNCTIONS, STATEMENTS};

use super::{analyse, at_cursor};

fn offered(marked: &str) -> Vec<String> {
    let (analysis, at) = at_cursor(marked);
    let items = analysis.completions(at).map_or(Vec::new(), |list| list.items);
    items.into_iter().map(|item| item.name).collect()
}

/// The names that have the wanted type, but for the language's functions.
fn fitting(marked: &str) -> String {
    let (analysis, at) = at_cursor(marked);
    let mut items = analysis.completions(at).unwrap_or_else(|| panic!("{marked}")).items;
    assert!(items.is_sorted_by_key(|item| !item.fits));
    items.retain(|item| item.fits && item.kind != Kind::Keyword);
    items.retain(|item| item.kind != Kind::Function || FUNCTIONS.iter().all(|&(name, _)| name != item.name));
    items.iter().map(|item| &*item.name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_value_of_the_wanted_type_comes_first() {
    let lets = "\nlet foe = nearest(enemies)\nlet spot = nearest(posts)\nlet weak = foe.hp < 5\nvar n = 0";
    for (line, names) in [
        ("do attack(|", "foe"),
        ("do go(|)", "foe here home spot"),
        ("when |", "cold false hurt true weak"),
        ("when hurt and not |", "cold false hurt true weak"),
        ("when hp < | -> flee", "hp n walk"),
        ("when any(|", "enemies posts"),
        ("do feel(|", "calm wild"),
        ("do set n = |", "hp n walk"),
        ("do attack(lowest(enemies as e, |", "hp n walk"),
        ("do go(nearest(posts as post where walk(|", "post it foe here home spot"),
        ("on hit(by, damage) do attack(|", "by foe"),
        ("do go(if hurt then |", "foe here home spot"),
        ("do go(toward(here,\n    |", "foe here home spot"),
    ] {
        assert_eq!(fitting(&format!("{line}{lets}")), names, "{line}");
    }
}

#[test]
fn a_dot_gives_the_fields_of_the_type_before_it() {
    assert_eq!(offered("when nearest(enemies).|"), ["armed", "hp", "position", "x", "y"]);
    assert_eq!(offered("when any(enemies where it.ar|"), ["armed", "hp", "position", "x", "y"]);
    assert_eq!(fitting("when any(enemies where it.|"), "armed");
    assert_eq!(fitting("do go(nearest(enemies).|"), "position");
    assert_eq!(offered("when any(posts where it.|"), ["x", "y"]);
    assert_eq!(offered("when nearest(enemies).position.|"), ["x", "y"]);
    assert_eq!(offered("when settings.|"), ["range"]);
    assert_eq!(offered("when hp.|"), [""; 0]);
    assert_eq!(offered("when enemies.|"), [""; 0]);
}

#[test]
fn each_place_gives_its_own_kind_of_name() {
    let rest = "\nvar n = 0\nmessage help\nbehaviour rest { wait 1s }\nstate a { sequence plan { run rest } }\nstate b {}";
    for (line, names) in [
        ("when hurt -> |", "a b resume restart"),
        ("when hurt -> resume |", "a b"),
        ("when in |", "a b"),
        ("when time_in(|", "a b"),
        ("initial |", "a b"),
        ("when failed(|", "plan rest"),
        ("when age(|", "n"),
        ("when refused(|", "attack feel go stop"),
        ("do set |", "n"),
        ("do tell |", "hello help"),
        ("on |", "hello help hit"),
        ("run |", "rest"),
        ("do stop, |", "attack feel go log mark stop set tell"),
        ("do stop |", "if"),
        ("when hurt |", "and or for do"),
        ("when any(enemies |", "where as"),
        ("reactive |", "sequence"),
        ("team |", "var"),
        ("var m: |", "bool mood number places point thing things"),
        ("best {\n|\n}", "score margin"),
        // A mistake earlier in the line does not stop it.
        ("when hp < -> |", "a b resume restart"),
    ] {
        assert_eq!(offered(&format!("{line}{rest}")).join(" "), names, "{line}");
    }
    assert_eq!(offered("brain b for |"), ["field", "other"]);
    assert_eq!(analyse("").completions(0).unwrap().items[0].name, "brain");
}

#[test]
fn a_statement_is_offered_only_where_it_may_stand() {
    let has = |marked: &str, word: &str| offered(marked).iter().any(|name| name == word);
    assert!(has("|", "let") && has("|", "when") && !has("|", "keep") && !has("|", "sense"));
    assert!(has("brain b\n|", "sense"));
    assert!(has("state a {\n  wh|", "when") && !has("state a {\n  |", "let"));
    assert!(has("selector {\n  |", "keep") && !has("selector {\n  |", "when"));
}

#[test]
fn a_declaration_is_offered_only_what_is_above_it() {
    assert_eq!(fitting("var a = 0\nlet b = 1 + |\nvar c = 0"), "a hp walk");
    assert_eq!(fitting("behaviour b(n: number) {\n  wait |\n}\nvar c = 0"), "n hp walk");
    assert_eq!(fitting("behaviour b(n: number) { wait n }\nafter |"), "hp walk");
}

#[test]
fn nothing_is_offered_in_a_comment_a_text_a_number_or_a_new_name() {
    for marked in [
        "# when |",
        "do stop # x|",
        "do log(\"a |b\")",
        "do log(\"a h|",
        "after 1|",
        "after 1.|",
        "state |",
        "let f|",
        "choice c { a, |",
    ] {
        assert_eq!(offered(marked), [""; 0], "{marked}");
    }
}

#[test]
fn the_begun_word_is_replaced_whole() {
    let (analysis, at) = at_cursor("do log(\"é🐝\", ene|mies)\r\n");
    let list = analysis.completions(at).unwrap();
    assert_eq!(&analysis.text()[list.replaces], "enemies");
    assert!(!list.is_invited);
}

#[test]
fn every_statement_and_function_has_its_meaning() {
    for (word, _) in STATEMENTS.iter().chain(FUNCTIONS) {
        assert!(meaning_of(word).ends_with('.'), "{word}");
    }
}
