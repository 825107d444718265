//! What all the pages have in common. Each needs no other file, and runs no script.

use hivestate_sim::Source;
use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = include_str!("style.css");
/// A listing stops after so many lines, and a line after so many characters.
const MOST_LINES: usize = 3000;
const LONGEST_LINE: usize = 400;

pub(super) fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// A message for the terminal, with what stands between backticks set as code.
pub(super) fn with_code(message: &str) -> Markup {
    html! {
        @for (index, part) in message.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// A file with its line numbers, and some lines picked out.
pub(super) fn listing(source: &Source, is_picked: impl Fn(u32) -> bool) -> Markup {
    let left_out = source.text().lines().count().saturating_sub(MOST_LINES);
    html! {
        pre.listing {
            @for (number, line) in (1..).zip(source.text().lines().take(MOST_LINES)) {
                @let shown = shortened(line, LONGEST_LINE);
                @if is_picked(number) { mark { (shown) "\n" } } @else { span { (shown) "\n" } }
            }
        }
        @if left_out > 0 { p { (left_out) " more lines are not shown." } }
    }
}

pub(super) fn shortened(text: &str, most_letters: usize) -> String {
    match text.char_indices().nth(most_letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A bar that is filled by this share.
pub(super) fn bar(part: usize, whole: usize) -> Markup {
    html! { span.bar { i style={ "width:" (100 * part / whole.max(1)) "%" } {} } }
}
