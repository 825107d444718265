//! The words that start a line.

/// The words that start a statement of a state or of the file, but for those of trees.
pub(crate) const PLAIN_STATEMENTS: [&str; 10] =
    ["state", "parallel", "initial", "when", "otherwise", "after", "on", "enter", "do", "exit"];

pub(crate) const DECLARATIONS: [&str; 10] =
    ["const", "var", "team", "let", "choice", "message", "sense", "field", "action", "query"];

/// The words that start the root of a tree.
pub(crate) const ROOTS: [&str; 7] = ["sequence", "selector", "reactive", "committed", "all", "race", "run"];

/// The words that start the other nodes.
pub(crate) const INNER_NODES: [&str; 11] =
    ["if", "invert", "try", "repeat", "retry", "timeout", "cooldown", "check", "do", "keep", "wait"];

/// The words that start a statement or a node of a tree. Each comes with a line that shows how it is used. An editor can
/// offer them as completions.
///
/// ```
/// assert!(hivestate_brain::STATEMENTS.contains(&("keep", "keep ACTIONS")));
/// ```
#[doc(hidden)]
pub const STATEMENTS: &[(&str, &str)] = &[
    ("state", "state NAME { … }"),
    ("parallel", "parallel NAME { … }"),
    ("initial", "initial NAME"),
    ("when", "when GUARD -> STATE"),
    ("otherwise", "otherwise -> STATE"),
    ("after", "after DURATION -> STATE"),
    ("on", "on MESSAGE -> STATE"),
    ("enter", "enter ACTIONS"),
    ("do", "do ACTIONS or, in a tree, do ACTIONS until GUARD"),
    ("exit", "exit ACTIONS"),
    ("best", "best { score … }"),
    ("score", "score NUMBER if GUARD -> STATE"),
    ("margin", "margin NUMBER"),
    ("const", "const NAME = VALUE"),
    ("var", "var NAME = VALUE or var NAME: TYPE"),
    ("team", "team var NAME: TYPE"),
    ("let", "let NAME = VALUE or let NAME(PARAMETER: TYPE) = VALUE"),
    ("choice", "choice NAME { OPTION, OPTION }"),
    ("message", "message NAME(VALUE: TYPE)"),
    ("behaviour", "behaviour NAME(PARAMETER: TYPE) { … }"),
    ("sense", "sense NAME: TYPE"),
    ("field", "field NAME: TYPE"),
    ("action", "action NAME(PARAMETER: TYPE)"),
    ("query", "query NAME(PARAMETER: TYPE): TYPE"),
    ("sequence", "sequence { … }"),
    ("selector", "selector { … }"),
    ("reactive", "reactive sequence { … }"),
    ("committed", "committed selector { … }"),
    ("all", "all { … }"),
    ("race", "race { … }"),
    ("run", "run BEHAVIOUR(ARGUMENTS)"),
    ("if", "if GUARD { … }"),
    ("invert", "invert { … }"),
    ("try", "try { … }"),
    ("repeat", "repeat COUNT { … }"),
    ("retry", "retry COUNT { … }"),
    ("timeout", "timeout DURATION { … }"),
    ("cooldown", "cooldown DURATION { … }"),
    ("check", "check GUARD"),
    ("keep", "keep ACTIONS"),
    ("wait", "wait DURATION or wait until GUARD"),
];
