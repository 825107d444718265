//! The answers, as plain data.

/// Some bytes of a text.
pub type Span = std::ops::Range<usize>;

/// An error, or a finding of the checker.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// Where it is.
    pub span: Span,
    /// The line where it starts, counting from 1.
    pub line: usize,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to try.
    pub help: Option<String>,
    /// Other rules or nodes that have a part in it, and what that is.
    pub related: Vec<(Span, String)>,
    /// The ways to mend it, the likeliest first.
    pub fixes: Vec<Fix>,
}

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The brain does not load.
    Error,
    /// It loads, but fails `check`.
    Warning,
    /// It passes `check` all the same.
    Advice,
}

/// A change that mends a diagnostic.
#[derive(Clone, Debug)]
pub struct Fix {
    /// What it does.
    pub title: String,
    /// They are in file order, and do not overlap.
    pub edits: Vec<TextEdit>,
}

/// One replacement in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    /// What goes.
    pub span: Span,
    /// What comes in its place.
    pub text: String,
}

impl TextEdit {
    /// The text after these edits, which must be in file order.
    pub fn apply(edits: &[Self], text: &str) -> String {
        let mut edited = String::new();
        let mut copied = 0;
        for edit in edits {
            edited += &text[copied..edit.span.start];
            edited += &edit.text;
            copied = edit.span.end;
        }
        edited + &text[copied..]
    }
}

/// What may be typed at a place.
#[derive(Clone, Debug)]
pub struct Completions {
    /// The word that has been begun there. It may be empty.
    pub replaces: Span,
    /// Whether the list should open before a letter is typed, as after `.` or `->`.
    pub is_invited: bool,
    /// The best first.
    pub items: Vec<Completion>,
}

/// One word that may be typed.
#[derive(Clone, Debug)]
pub struct Completion {
    /// Its spelling.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// Its type, or how it is used.
    pub detail: String,
    /// What it means. It may be empty.
    pub about: String,
    /// Whether it has the type that is wanted here. Another may still start the right expression, as `hp` does `hp < 30`.
    pub fits: bool,
}

/// What a word means.
#[derive(Clone, Debug)]
pub struct Hover {
    /// The word.
    pub span: Span,
    /// Its declaration, as a brain would write it.
    pub signature: String,
    /// Plain text, with code in backticks. It may come from a user's comment, and may be empty.
    pub about: String,
}

/// A part of the outline.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// Its name or, for a tree or a `best` that has none, its keyword.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// Its type, or how it is used.
    pub detail: String,
    /// All of it.
    pub span: Span,
    /// Its name alone.
    pub name_span: Span,
    /// The parts inside it.
    pub children: Vec<Symbol>,
}

/// A piece of one line that has a colour.
#[derive(Clone, Debug)]
pub struct Highlight {
    /// Where it is.
    pub span: Span,
    /// What it is.
    pub kind: Kind,
}

/// What a word, or another piece of a text, is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Keyword,
    Comment,
    Number,
    Text,
    /// `true`, `false`, `none` or `here`.
    Literal,
    Game,
    /// The brain itself is one too.
    State,
    Behaviour,
    Node,
    Function,
    Query,
    Action,
    Message,
    Event,
    Sense,
    Field,
    Setting,
    Const,
    Let,
    Var,
    /// Also a value of a message, `it`, and the name after `as`.
    Parameter,
    Type,
    Option,
}
