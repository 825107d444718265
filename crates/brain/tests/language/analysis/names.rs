//! Hovering, going to a definition, renaming, the outline and the colours.

use hivestate_brain::analysis::{Symbol, TextEdit};

use super::{HEADER, analyse, at_cursor};

fn hover(marked: &str) -> String {
    let (analysis, at) = at_cursor(marked);
    let hover = analysis.hover(at).unwrap_or_else(|| panic!("{marked}"));
    format!("{} -- {}", hover.signature, hover.about)
}

fn renamed(marked: &str, name: &str) -> Result<String, String> {
    let (analysis, at) = at_cursor(marked);
    let edits = analysis.rename(at, name)?;
    Ok(TextEdit::apply(&edits, analysis.text()).replace(HEADER, ""))
}

#[test]
fn a_word_is_explained_by_the_vocabulary_the_language_or_its_comment() {
    assert_eq!(hover("when h|p < 3"), "sense hp: number -- Your health.");
    assert_eq!(hover("when nearest(enemies).hp|"), "field hp: number -- Its health.");
    assert_eq!(hover("do |attack("), "action attack(foe: thing) -- Strikes it.");
    assert_eq!(hover("when wa|lk(home)"), "query walk(from: point, to: point): number -- ");
    assert_eq!(hover("when cou|nt("), "count(LIST) -- How many things the list has.");
    assert_eq!(hover("other|wise"), "otherwise -> STATE -- A rule that always matches.");
    assert_eq!(hover("var m: mo|od"), "choice mood { calm, wild } -- ");
    assert_eq!(
        hover("do go(fo|e)\n# The one\n# to hit.\nlet foe = nearest(enemies)"),
        "let foe: thing = nearest(enemies) -- The one to hit."
    );
    assert_eq!(hover("# No.\nteam var n| = 2s  # Yes.\r\n"), "team var n: number = 2s -- Yes.");
    assert_eq!(hover("let f|(p: point) = p * 2"), "let f(p: point): point = p * 2 -- ");
    assert_eq!(hover("state a| { # Resting.\n}"), "state a -- Resting.");
    assert_eq!(hover("on hit(by) do go(b|y)"), "by: thing -- ");
}

#[test]
fn a_use_leads_to_its_declaration_even_if_that_is_below_or_broken() {
    let (analysis, at) = at_cursor("when fo|e.armed and -> a\nlet foe = nearest(");
    assert_eq!(analysis.definition(at).unwrap().start, analysis.text().rfind("foe").unwrap());
    let (analysis, at) = at_cursor("when h|p");
    assert_eq!(analysis.definition(at), None);
}

#[test]
fn renaming_changes_one_meaning_of_a_spelling() {
    for (before, after) in [
        (
            "state att|ack { do attack(none) }\nwhen not in attack -> restart attack # attack",
            "state new { do attack(none) }\nwhen not in new -> restart new # attack",
        ),
        (
            "var |n = 0\nlet f(n: number) = n\ndo set n = f(n) + age(n), log(\"n\")",
            "var new = 0\nlet f(n: number) = n\ndo set new = f(new) + age(new), log(\"n\")",
        ),
        (
            "let a = enemies as |e\nlet b = lowest(a where e.armed, e.hp)\nlet e = 1",
            "let a = enemies as new\nlet b = lowest(a where new.armed, new.hp)\nlet e = 1",
        ),
        ("on hit(|by) do go(by)\non hit(by) do go(by)", "on hit(new) do go(new)\non hit(by) do go(by)"),
        ("choice c { |calm }\nvar v = calm\ndo feel(calm)", "choice c { new }\nvar v = new\ndo feel(calm)"),
        (
            "behaviour |p { wait 1s }\nsequence p { run p }\nwhen failed(p) do stop",
            "behaviour new { wait 1s }\nsequence new { run new }\nwhen failed(new) do stop",
        ),
        ("let |hp = 3\nwhen nearest(enemies).hp > hp and", "let new = 3\nwhen nearest(enemies).hp > new and"),
        (
            "let |é = 3\r\nwhen é > > é -> a do go(point(é\r\n",
            "let new = 3\r\nwhen new > > new -> a do go(point(new\r\n",
        ),
    ] {
        assert_eq!(renamed(before, "new").as_deref(), Ok(after));
    }
}

#[test]
fn renaming_reaches_a_line_that_lacks_a_keyword() {
    for (declaration, slip) in [
        ("var o|ld = 0", "do old = 3"),
        ("var o|ld = 0", "old += 1"),
        ("var o|ld = 0", "when hurt set old = 3"),
        ("message o|ld(p: point)", "do stop, old(here)"),
        ("message o|ld(p: point)", "when hurt tell old(here)"),
        ("behaviour o|ld { wait 1s }", "selector { old }"),
        ("behaviour o|ld { wait 1s }", "when hurt run old"),
        ("state o|ld {}", "when hurt and not old do stop"),
    ] {
        let text = format!("{declaration}\n{slip}");
        assert_eq!(renamed(&text, "new"), Ok(text.replace('|', "").replace("old", "new")));
    }
}

#[test]
fn a_name_that_would_change_the_meaning_is_refused_with_the_cause() {
    for (marked, name, cause) in [
        ("when h|p", "life", "a word of the game"),
        ("when no|pe", "life", "is not declared"),
        ("wh|en hurt", "life", "no name here"),
        ("var |a = 0", "2b", "only letters"),
        ("var |a = 0", "b c", "only letters"),
        ("var |a = 0", "", "only letters"),
        ("var |a = 0\nconst b = 1", "b", "line 3 already declares `b`"),
        ("var |a = 0\nwhen hp > a do stop", "hp", "line 3 would mean something else"),
        ("let |a = home\nlet b = any(posts where it == a)", "it", "line 3 would mean something else"),
        ("let |a = 1\nlet b = a - 1", "not", "line 3 would mean something else"),
        ("let f(|a: number, b: number) = 1", "b", "declared twice"),
    ] {
        let error = renamed(marked, name).unwrap_err();
        assert!(error.contains(cause), "{marked}: {error}");
    }
}

#[test]
fn the_outline_nests_as_the_file_does_even_where_a_brace_is_missing() {
    fn spell(symbols: &[Symbol]) -> String {
        let spell_one = |symbol: &Symbol| match &symbol.children[..] {
            [] => symbol.name.clone(),
            children => format!("{}({})", symbol.name, spell(children)),
        };
        symbols.iter().map(spell_one).collect::<Vec<_>>().join(" ")
    }
    let text = "brain b for field
        choice pace { slow, # and steady
          fast }
        behaviour dash(stride: number) { sequence burst { keep stop }
        let ahead(mark: number) = hp > mark
        state a
        {
          state inner {} state next { best { score 1 -> a } }
        }
        committed selector {
          race inside {
          run ";
    assert_eq!(
        spell(&analyse(text).outline()),
        "pace(slow fast) dash(burst) ahead a(inner next(best)) committed selector(inside)"
    );
}

#[test]
fn a_word_has_the_colour_of_its_meaning_and_not_of_its_spelling() {
    let text = "brain b for field\r\nlet score = 2s # 🐝 \r\nstate all { when (score > hpp # a\r\n   ) do log(\"#\") }";
    let analysis = analyse(text);
    let colours: Vec<_> =
        analysis.highlights().into_iter().map(|it| format!("{}={:?}", &text[it.span], it.kind)).collect();
    assert_eq!(
        colours.join(" "),
        "brain=Keyword b=State for=Keyword field=Game let=Keyword score=Let 2s=Number # 🐝=Comment state=Keyword all=State \
         when=Keyword score=Let # a=Comment do=Keyword log=Action \"#\"=Text"
    );
}
