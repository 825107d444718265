//! Command lines as the users of this system write them: those after `exec:`, and those that we suggest.

use std::borrow::Cow;

/// What both `cmd` and PowerShell take as part of a word, besides letters and digits.
const PLAIN_ON_WINDOWS: [char; 8] = ['_', '-', '.', '/', '\\', ':', '=', '+'];
/// PowerShell reads these even between double quotes.
const LIVE_IN_DOUBLE_QUOTES: [char; 6] = ['$', '`', '"', '“', '”', '„'];
/// PowerShell takes each of these for a single quote.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// The words of a line, or `None` if a quote is not closed.
pub(crate) fn split(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_on_windows(line) } else { shlex::split(line) }
}

/// A text as one word of a command, or `None` if it has a null character.
pub fn quote(word: &str) -> Option<Cow<'_, str>> {
    if cfg!(windows) { quote_on_windows(word) } else { shlex::try_quote(word).ok() }
}

/// The command of these words, or `None` if one has a null character.
pub fn join<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let quoted: Option<Vec<_>> = words.into_iter().map(quote).collect();
    Some(quoted?.join(" "))
}

/// A backslash is an ordinary character, as paths need. Between quotes, two of that quote stand for one.
fn split_on_windows(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter.is_ascii_whitespace() {
            words.extend(word.take());
            continue;
        }
        // Within a word, a single quote is an apostrophe, as in `C:\Users\O'Brien`.
        let opens_a_quote = letter == '"' || (letter == '\'' && word.is_none());
        let word = word.get_or_insert_default();
        if !opens_a_quote {
            word.push(letter);
            continue;
        }
        loop {
            let inside = letters.next()?;
            if inside == letter && letters.next_if_eq(&letter).is_none() {
                break;
            }
            word.push(inside);
        }
    }
    words.extend(word);
    Some(words)
}

/// Double quotes suit both `cmd` and PowerShell. A word that they cannot hold is quoted for PowerShell.
fn quote_on_windows(word: &str) -> Option<Cow<'_, str>> {
    if word.contains('\0') {
        return None;
    }
    let is_plain = |letter: char| letter.is_alphanumeric() || PLAIN_ON_WINDOWS.contains(&letter);
    // PowerShell would cut `--red=-a.py` in two at its dot.
    let is_option_with_value = word.starts_with('-') && word.contains(['.', ':']);
    if !word.is_empty() && word.chars().all(is_plain) && !is_option_with_value {
        return Some(word.into());
    }
    if !word.contains(LIVE_IN_DOUBLE_QUOTES) {
        // A program takes a backslash before a quote for an escape, unless it is doubled.
        let last_backslashes = &word[word.trim_end_matches('\\').len()..];
        return Some(format!("\"{word}{last_backslashes}\"").into());
    }
    let mut quoted = String::from("'");
    for letter in word.chars() {
        if SINGLE_QUOTES.contains(&letter) {
            quoted.push(letter);
        }
        quoted.push(letter);
    }
    quoted.push('\'');
    Some(quoted.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_backslashes_are_kept_and_quotes_hold_spaces() {
        let cases: [(&str, &[&str]); 10] = [
            (r"java -cp lib\a.jar;out\ Bot", &["java", "-cp", r"lib\a.jar;out\", "Bot"]),
            (r#""C:\Program Files\bot.exe" "my data\""#, &[r"C:\Program Files\bot.exe", r"my data\"]),
            (r"\\server\share\bot.exe --match \d+", &[r"\\server\share\bot.exe", "--match", r"\d+"]),
            (r"py C:\Users\O'Brien\bot.py", &["py", r"C:\Users\O'Brien\bot.py"]),
            (r#"py 'my bots\a.py' '{"a": 1}'"#, &["py", r"my bots\a.py", r#"{"a": 1}"#]),
            (r#"bot --name="Zoë Lee"!"#, &["bot", "--name=Zoë Lee!"]),
            (r#"bot "say ""hi""" 'it''s'"#, &["bot", r#"say "hi""#, "it's"]),
            (r#"bot "" #1"#, &["bot", "", "#1"]),
            (" bot\t a \r\n", &["bot", "a"]),
            (" ", &[]),
        ];
        for (line, words) in cases {
            assert_eq!(split_on_windows(line).unwrap(), words, "{line}");
        }
        for unclosed in [r#"bot "a"#, "bot 'a", r#"bot "a"""#] {
            assert_eq!(split_on_windows(unclosed), None, "{unclosed}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn on_unix_a_backslash_escapes_as_in_a_shell() {
        assert_eq!(
            split(r"python3 my\ bot.py '\d' a'b c'").unwrap(),
            ["python3", "my bot.py", r"\d", "ab c"]
        );
    }

    #[test]
    fn on_windows_a_suggested_word_stays_text() {
        for (word, quoted) in [
            (r"bots\zoë.brain", r"bots\zoë.brain"),
            ("team_size=3", "team_size=3"),
            ("--red=-a.py", r#""--red=-a.py""#),
            ("", r#""""#),
            ("Ann's & Bo's", r#""Ann's & Bo's""#),
            (r"my bots\", r#""my bots\\""#),
            ("$(it's)’", "'$(it''s)’’'"),
        ] {
            assert_eq!(quote_on_windows(word).unwrap(), quoted);
        }
        assert_eq!(quote_on_windows("a\0"), None);
    }
}
