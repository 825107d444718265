//! Reduces code to what renaming and reformatting leave unchanged.

use std::collections::BTreeSet;

use hivestate_brain::{FUNCTIONS, STATEMENTS, Vocabulary};
use hivestate_sim::Source;
use logos::Logos;
use xxhash_rust::xxh3::xxh3_64;

/// Those of the brain language that start no statement, and then those of Python and JavaScript.
const KEYWORDS: &str = "and or not in then else where as for until here none true false it set tell resume restart \
    def return elif while lambda is None True False import from except with yield break continue pass \
    function new null of switch case";
/// The word after one of these is a name of the author's, even if the game has such a word too.
const BEFORE_A_NAME: &str = "-> in time_in state parallel initial resume restart var const let behaviour run message choice \
    sequence selector def class function";

/// One lexer serves for brains, Python and JavaScript. Brackets, commas and the like are layout, and are skipped.
#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[\s(){}\[\],;:]+")]
#[logos(skip(r"(#|//)[^\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
#[logos(skip r#""""([^"]|"[^"]|""[^"])*""""#)]
enum Kind {
    #[regex(r"[\p{XID_Start}_]\p{XID_Continue}*")]
    Word,
    #[regex(r"[0-9]*\.?[0-9]+[a-z]*")]
    #[regex(r#""[^"\n]*"|'[^'\n]*'"#)]
    Literal,
    #[regex(r"->|<=|>=|==|!=|&&|\|\||[-+*/%<>=!.]")]
    Symbol,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub hash: u64,
    /// Which of a submission's files it is in.
    pub file: u32,
    /// Counting from 1.
    pub line: u32,
}

/// The words that no author can rename.
pub(super) struct FixedWords(BTreeSet<String>);

impl FixedWords {
    pub fn of(words: &Vocabulary) -> Self {
        let nouns = [words.senses(), words.fields(), words.settings()].into_iter().flatten();
        let verbs = [words.actions(), words.messages(), words.events()].into_iter().flatten();
        let mut fixed: BTreeSet<_> = nouns.map(|noun| noun.name.clone()).collect();
        fixed.extend(verbs.map(|verb| verb.name.clone()));
        fixed.extend(words.queries().iter().map(|query| query.verb.name.clone()));
        fixed.extend(words.choices().iter().flat_map(|choice| choice.options.clone()));
        fixed.extend(STATEMENTS.iter().chain(FUNCTIONS).map(|&(word, _)| word.into()));
        fixed.extend(KEYWORDS.split(' ').map(String::from));
        Self(fixed)
    }

    /// All names, numbers and texts become the same token, since a copy can change those at will.
    pub fn tokens(&self, files: &[Source]) -> Vec<Token> {
        let mut tokens = Vec::new();
        for (file, source) in (0..).zip(files) {
            let text = source.text();
            let mut line = 1;
            let mut counted_up_to = 0;
            let mut previous = "";
            for (kind, span) in Kind::lexer(text).spanned() {
                let Ok(kind) = kind else { continue };
                line += text[counted_up_to..span.start].matches('\n').count() as u32;
                counted_up_to = span.start;
                let word = &text[span];
                let is_fixed =
                    || self.0.contains(word) && !BEFORE_A_NAME.split(' ').any(|before| before == previous);
                let kept = if kind == Kind::Symbol || (kind == Kind::Word && is_fixed()) { word } else { "" };
                tokens.push(Token { hash: xxh3_64(kept.as_bytes()), file, line });
                previous = kept;
            }
        }
        tokens
    }
}
