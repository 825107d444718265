//! The words of a sentence: its steps, its agents, and the words that say when.

use super::{Subject, When};

/// The word after one of these is a name, even if it is `then`.
const NAMING_WORDS: [&str; 8] = ["enters", "in", "emits", "reaches", "starts", "runs", "halts", "running"];
const WHEN_PHRASES: [(&str, When); 13] = [
    ("sometime", When::Sometime),
    ("sometimes", When::Sometime),
    ("eventually", When::Sometime),
    ("at some time", When::Sometime),
    ("at some point", When::Sometime),
    ("always", When::Always),
    ("all the time", When::Always),
    ("at all times", When::Always),
    ("never", When::Never),
    ("at no time", When::Never),
    ("finally", When::Finally),
    ("at the end", When::Finally),
    ("in the end", When::Finally),
];
const JOINING_WORDS: [&str; 4] = ["and", "or", "not", "if"];

pub(super) type Words<'a> = &'a [&'a str];

/// What stands before a deed or a condition.
#[derive(Default)]
pub(super) struct Opening {
    pub subject: Option<Subject>,
    pub when: Option<When>,
}

/// Each word is a part of the sentence's own text, with no comma at its end.
pub(super) fn split(sentence: &str) -> Vec<&str> {
    let words = sentence.split_whitespace().map(|word| word.trim_end_matches(','));
    words.filter(|word| !word.is_empty()).collect()
}

/// The parts that `then` joins. A `then` that belongs to an `if` joins nothing.
pub(super) fn steps<'a>(words: Words<'a>) -> Vec<Words<'a>> {
    let mut steps = Vec::new();
    let mut start = 0;
    let mut open_ifs = 0;
    let mut is_name = false;
    let mut follows_and = false;
    for (index, &word) in words.iter().enumerate() {
        if is_name {
            is_name = false;
            continue;
        }
        if word == "then" && open_ifs == 0 {
            steps.push(&words[start..index - usize::from(follows_and)]);
            start = index + 1;
        } else {
            for name in word.split(|letter| !is_of_a_name(letter)) {
                match name {
                    "if" => open_ifs += 1,
                    "then" if open_ifs > 0 => open_ifs -= 1,
                    _ => {}
                }
            }
        }
        is_name = NAMING_WORDS.contains(&word);
        follows_and = word == "and";
    }
    steps.push(&words[start..]);
    if let [first, _, ..] = &mut steps[..]
        && let ["first", rest @ ..] = *first
    {
        *first = rest;
    }
    steps
}

pub(super) fn is_of_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(super) fn starts_with_operator(word: &str) -> bool {
    word.starts_with(['<', '>', '=', '!', '+', '*', '/', '%'])
}

/// The phrase such as `at the end` that these words start with, and the words after it.
fn leading_when<'a>(words: Words<'a>) -> Option<(When, Words<'a>)> {
    WHEN_PHRASES.into_iter().find_map(|(phrase, when)| {
        let (start, rest) = words.split_at_checked(phrase.split(' ').count())?;
        phrase.split(' ').eq(start.iter().copied()).then_some((when, rest))
    })
}

/// The phrase that these words end with, and the words before it.
pub(super) fn trailing_when<'a>(words: Words<'a>) -> Option<(When, Words<'a>)> {
    (words.len().saturating_sub(3)..words.len()).find_map(|start| match leading_when(&words[start..])? {
        (when, []) => Some((when, &words[..start])),
        _ => None,
    })
}

impl Opening {
    /// Reads all the words before a verb.
    pub fn of_deed(words: Words) -> Result<Self, String> {
        let mut opening = Self::default();
        let mut name = words;
        if let Some((when, rest)) = trailing_when(words).or(leading_when(words)) {
            opening.when = Some(when);
            name = rest;
        }
        if name.iter().any(|&word| JOINING_WORDS.contains(&word) || word.contains(['<', '>', '='])) {
            return Err(format!(
                "`{}` is no agent: forbid a deed with `never`, and join it to a condition with `then`",
                name.join(" ")
            ));
        }
        opening.name(name)?;
        Ok(opening)
    }

    /// Reads the words before a condition, and gives those of the condition.
    pub fn of_condition<'a>(words: Words<'a>) -> Result<(Self, Words<'a>), String> {
        let mut opening = Self::default();
        let is_plain = |word: &&&str| word.chars().all(is_of_a_name) && !JOINING_WORDS.contains(word);
        let plain_words = words.iter().take_while(is_plain).count();
        let mut rest = words;
        for start in 0..plain_words {
            if let Some((when, condition)) = leading_when(&words[start..]) {
                opening.when = Some(when);
                opening.name(&words[..start])?;
                rest = condition;
                break;
            }
        }
        if opening.subject.is_none() {
            let (name, condition) = rest.split_at(length_of_name(rest));
            opening.name(name)?;
            rest = condition;
        }
        Ok((opening, rest))
    }

    pub fn add_when(&mut self, when: Option<When>) -> Result<(), String> {
        if self.when.is_some() && when.is_some() {
            return Err("write only one of `sometime`, `always`, `never` and `finally`".into());
        }
        self.when = self.when.or(when);
        Ok(())
    }

    fn name(&mut self, name: Words) -> Result<(), String> {
        self.subject = match name {
            [] => None,
            ["anybody" | "anyone" | "somebody" | "someone"] => Some(Subject::Anybody),
            ["everybody" | "everyone"] => Some(Subject::Everybody),
            ["nobody"] => {
                self.add_when(Some(When::Never))?;
                Some(Subject::Anybody)
            }
            name => Some(Subject::Named(name.join(" ").to_lowercase())),
        };
        Ok(())
    }
}

/// How many words at the start name an agent, where nothing parts them from the condition.
fn length_of_name(words: Words) -> usize {
    match *words {
        ["anybody" | "anyone" | "somebody" | "someone" | "everybody" | "everyone" | "nobody", ..] => 1,
        // No condition starts with a name and a number, as `red 2` does.
        [kind, number, _, ..]
            if kind.chars().all(is_of_a_name)
                && !JOINING_WORDS.contains(&kind)
                && number.parse::<u32>().is_ok() =>
        {
            2
        }
        _ => 0,
    }
}
