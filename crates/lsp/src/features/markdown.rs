//! Puts text into Markdown so that it stays text. It may be a comment from anybody's brain.

/// A block of brain code, with a fence that is longer than any run of backticks inside it.
pub fn code(text: &str) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}brain\n{text}\n{fence}")
}

/// Plain text, in which only `code` between backticks is marked up.
pub fn prose(text: &str) -> String {
    let mut markdown = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('`') {
        add_escaped(&mut markdown, before);
        match after.split_once('`') {
            // Two pieces of code that touched would read as a run of two backticks.
            Some((code, later)) if !code.is_empty() && !code.contains('\n') && !later.starts_with('`') => {
                markdown += &format!("`{code}`");
                rest = later;
            }
            _ => {
                markdown += "\\`";
                rest = after;
            }
        }
    }
    add_escaped(&mut markdown, rest);
    markdown
}

/// Some editors show the backslashes, so there are none in `has_flag` or `a < b`, where they are not needed.
fn add_escaped(markdown: &mut String, text: &str) {
    for (index, letter) in text.char_indices() {
        let before = &text[..index];
        let after = &text[index + letter.len_utf8()..];
        let is_markup = match letter {
            '\\' | '[' => true,
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '*' | '<' | '>' | '&' | '~' | '#' => !(before.ends_with(' ') && after.starts_with(' ')),
            _ => false,
        };
        if is_markup {
            markdown.push('\\');
        }
        markdown.push(letter);
    }
}
