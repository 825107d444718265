//! Spoils the layout of brains, and checks what `format` makes of them. The tests of the games use it too.

use hivestate_brain::Brain;
use hivestate_brain::analysis::format;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// It reads brains in its own way, so that it shares no mistake with the formatter.
struct Scrambler {
    random: TestRng,
    /// Whether it also changes what an author is free to choose: comments, blank lines and where lines break.
    edits_choices: bool,
    open_brackets: usize,
    /// The `}` of a `choice` is the one that no statement may follow on its line.
    is_after_choice: bool,
}

impl Scrambler {
    fn scramble(text: &str, seed: u8, edits_choices: bool) -> String {
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        let mut scrambler = Self { random, edits_choices, open_brackets: 0, is_after_choice: false };
        let mut scrambled = scrambler.pick(&["", "\n", " \n\n"]).to_owned();
        for line in text.lines() {
            scrambler.add_line(&mut scrambled, line);
        }
        scrambled.trim_end().to_owned() + scrambler.pick(&["", "\n", "\n\n \n"])
    }

    fn pick(&mut self, texts: &[&'static str]) -> &'static str {
        texts[self.random.next_u32() as usize % texts.len()]
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.random.next_u32().is_multiple_of(times)
    }

    fn add_line(&mut self, out: &mut String, line: &str) {
        let (code, comment) = split_comment(line);
        let tokens = tokens(code);
        let (_, comment_above) = split_comment(out.trim_end().lines().next_back().unwrap_or_default());
        let may_join = comment_above.is_empty() && self.open_brackets == 0;
        let closes_block = tokens.first() == Some(&"}");
        let follows_brace = out.trim_end().ends_with(['{', '}']) && !self.is_after_choice;
        if may_join && (closes_block || (self.edits_choices && follows_brace)) && self.one_in(2) {
            out.truncate(out.trim_end().len());
        } else if closes_block || line.trim().is_empty() {
            *out += self.pick(&["", "\n", "\t\n\n"]);
        }
        // A comment right below another, in the same column, would go on with that one.
        if !tokens.is_empty() || may_join {
            *out += self.indent();
        }
        for (index, token) in tokens.iter().enumerate() {
            if index > 0 {
                let is_last = index + 1 == tokens.len();
                self.add_gap(out, tokens[index - 1], token, is_last);
            }
            *out += token;
            self.open_brackets += usize::from(matches!(*token, "(" | "["));
            self.open_brackets -= usize::from(matches!(*token, ")" | "]"));
        }
        if let Some(&first) = tokens.first() {
            self.is_after_choice = first == "choice";
            *out += self.pick(&["", " ", "\t  "]);
        }
        *out += comment;
        self.end_line(out);
    }

    fn add_gap(&mut self, out: &mut String, last: &str, token: &str, is_last: bool) {
        let breaks_by_choice = self.open_brackets > 0 || last == "{" || matches!(token, "{" | "}");
        if ((token == "{" && is_last) || (self.edits_choices && breaks_by_choice)) && self.one_in(3) {
            self.end_line(out);
            *out += self.indent();
            return;
        }
        let is_symbol = |token: &str| token.starts_with(|letter| "(){}[],:+*/%".contains(letter));
        if is_symbol(last) || is_symbol(token) || last == "." || (last == "-" && token != ">") {
            *out += self.pick(&["", "", " ", "\t"]);
        } else {
            *out += self.pick(&[" ", " ", "   ", "\t", "\u{a0}"]);
        }
    }

    fn end_line(&mut self, out: &mut String) {
        if self.edits_choices {
            *out += self.pick(&["", "", "", "", "\n", " # é { (", "#\"", "\n#) }\n", "\n\n  # a\n  # b"]);
        }
        *out += self.pick(&["\n", " \n"]);
    }

    fn indent(&mut self) -> &'static str {
        if self.open_brackets > 0 {
            self.pick(&["      ", "\t\t\t\t\t\t\t"])
        } else {
            self.pick(&["", "\t", "   "])
        }
    }
}

fn split_comment(line: &str) -> (&str, &str) {
    let mut is_in_quotes = false;
    let start = line.find(|letter| {
        is_in_quotes ^= letter == '"';
        letter == '#' && !is_in_quotes
    });
    line.split_at(start.unwrap_or(line.len()))
}

fn tokens(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code.trim();
    while let Some(first) = rest.chars().next() {
        let end_of = |allowed: fn(char) -> bool| rest.find(|letter| !allowed(letter)).unwrap_or(rest.len());
        let length = match first {
            '"' => rest[1..].find('"').unwrap() + 2,
            '0'..='9' => end_of(|letter| letter.is_alphanumeric() || letter == '.'),
            _ if ["->", "<=", ">=", "==", "!="].iter().any(|pair| rest.starts_with(pair)) => 2,
            _ => end_of(|letter| letter.is_alphanumeric() || letter == '_').max(1),
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

fn comments(text: &str) -> Vec<&str> {
    text.lines().map(|line| split_comment(line).1.trim_end()).filter(|comment| !comment.is_empty()).collect()
}

/// What is printed of a value, but for the numbers of lines.
pub fn without_lines(printed: &str) -> String {
    let parts = printed.split("line: ").map(|part| part.trim_start_matches("Some("));
    parts.map(|part| part.trim_start_matches(|letter: char| letter.is_ascii_digit())).collect()
}

/// All that a brain is compiled to, with the number of each random call. The notes on its text come last.
fn tables(brain: &Brain) -> String {
    let printed = format!("{brain:?}");
    without_lines(printed.split_once("notes: Notes").unwrap().0)
}

fn laid_out(text: &str) -> String {
    format(text).unwrap_or_else(|problems| panic!("{problems}\n{text}"))
}

/// Holds `format` to its promises on two scrambles of a brain, and gives the wilder one, laid out.
pub fn check_scrambles(text: &str, seed: u8, compile: impl Fn(&str) -> Brain) -> String {
    let spaced = Scrambler::scramble(text, seed, false);
    assert_eq!(laid_out(&spaced), laid_out(text), "{spaced}");

    let wild = Scrambler::scramble(text, seed, true);
    let result = laid_out(&wild);
    assert_eq!(comments(&result), comments(&wild), "{wild}");
    assert_eq!(laid_out(&result), result, "{wild}");
    assert_eq!(laid_out(&wild.replace('\n', "\r\n")), result.replace('\n', "\r\n"), "{wild}");
    assert!(tables(&compile(&result)) == tables(&compile(text)), "{wild}");
    result
}
