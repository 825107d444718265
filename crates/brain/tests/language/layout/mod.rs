//! `format`: the house style by example, and what holds for any brain.

#[cfg(feature = "serde")]
mod at_random;
#[cfg(feature = "serde")]
mod scrambling;

use hivestate_brain::analysis::format;
use hivestate_brain::limits;

#[track_caller]
fn assert_becomes(body: &str, expected: &str) {
    let expected = format!("brain b\n{expected}\n");
    assert_eq!(format(&format!("brain b\n{body}")).unwrap(), expected);
    assert_eq!(format(&expected).unwrap(), expected);
}

#[test]
fn operators_have_spaces_and_signs_calls_and_fields_have_none() {
    assert_becomes(
        "let f (a :number ,b:point)=- a*b . x-(- 1)--a",
        "let f(a: number, b: point) = -a * b.x - (-1) - -a",
    );
    assert_becomes(
        "when(a)and not(b)for(2s)->s do go ([ p,q ])",
        "when (a) and not (b) for (2s) -> s do go([p, q])",
    );
    assert_becomes("when-a<0 do log( \"a  #  b\" ,- (a))", "when -a < 0 do log(\"a  #  b\", -(a))");
    assert_becomes("choice role{a,b}", "choice role { a, b }");
}

#[test]
fn a_keyword_that_is_used_as_a_name_is_spaced_as_one() {
    assert_becomes("let a = when (1)+until -1+in (2)", "let a = when(1) + until - 1 + in(2)");
}

#[test]
fn a_block_stays_on_one_line_only_if_it_was_written_so_with_one_statement() {
    assert_becomes("sequence{try{wait 1s}}", "sequence { try { wait 1s } }");
    assert_becomes("state a\n{do x\n}", "state a {\n  do x\n}");
    assert_becomes("state a {\n\n} state b{ }", "state a {}\nstate b {}");
    assert_becomes("state a { state b {} do x }", "state a {\n  state b {}\n  do x\n}");
    assert_becomes("choice c { a, b\nd }", "choice c {\n  a, b\n  d\n}");
}

#[test]
fn blank_lines_stay_only_between_statements_and_one_at_a_time() {
    assert_becomes("\n\n\nstate a {\n\n\tdo x\n\n\n\tdo y\n\n}\n\n", "\nstate a {\n  do x\n\n  do y\n}");
}

#[test]
fn a_line_that_goes_on_is_indented_by_its_open_brackets() {
    assert_becomes(
        "state a {\ndo go(first(\n f(\n\n a),\n [\n b\n]\n))\n}",
        "state a {\n  do go(first(\n    f(\n      a),\n    [\n      b\n    ]\n  ))\n}",
    );
}

#[test]
fn comments_at_the_ends_of_a_paragraphs_lines_form_a_column() {
    assert_becomes(
        "\nvar é = 1 #one\n          # more\nvar without_any = 2\nvar long = 3# two  \n # own\n\nvar a = 4 # three",
        "\nvar é = 1       #one\n                # more\nvar without_any = 2\nvar long = 3    # two\n# own\n\nvar a = 4    # three",
    );
    let long = format!("var {} = 1    # far\nvar a = 2    # near", "a".repeat(70));
    assert_becomes(&long, &long);
}

#[test]
fn a_brace_moves_up_past_comments() {
    assert_becomes("state a # one\n# two\n{ # three\n}", "state a {    # one\n  # two\n  # three\n}");
}

#[test]
fn the_byte_order_mark_and_the_line_ends_stay() {
    assert_eq!(format("\u{feff} brain b #é\r\n\r\ndo  x").unwrap(), "\u{feff}brain b    #é\r\n\r\ndo x\r\n");
}

#[test]
fn wrong_syntax_is_refused_but_unknown_games_and_names_are_not() {
    assert!(format("brain b for nothing\nwhen nobody -> nowhere").is_ok());
    assert_eq!(format("brain b\nstate a {\n  when -> b\n}").unwrap_err()[0].line, 3);
    assert!(format("").is_err());
}

#[test]
fn no_result_is_too_large_to_compile() {
    let body = "do x\n".repeat(limits::SOURCE_BYTES / 6);
    let problems = format(&format!("brain b\nstate a {{\n{body}}}")).unwrap_err();
    assert!(problems[0].message.starts_with("once it is laid out"), "{problems}");
    assert!(format(&"#".repeat(limits::SOURCE_BYTES + 1)).unwrap_err()[0].message.contains("at most"));
}
