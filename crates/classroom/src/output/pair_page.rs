//! Two submissions that are alike, side by side.

use hivestate_sim::Source;
use maud::{Markup, html};

use super::html::{listing, page};
use crate::SimilarPair;
use crate::similarity::Lines;

pub(super) const CAUTION: &str = "This is a place to look, and no verdict. Honest answers to one task can be much alike, \
    the more so if they are short or follow a lecture.";

pub(super) fn render(pair: &SimilarPair, files: [&[Source]; 2], lines: &[Lines; 2]) -> String {
    let other = if pair.built_in { format!("the built-in {}", pair.b) } else { pair.b.clone() };
    let body = html! {
        p { a href="../report.html#similar" { "Back to the report" } }
        h1 { bdi { (pair.a) } " and " bdi { (other) } }
        p { (CAUTION) }
        p {
            "A " mark { "marked line" } " has code that the other has too, apart from names, numbers, comments and layout. "
            "What comes from the starter is not marked."
        }
        div.pair { (column(&pair.a, files[0], &lines[0])) (column(&other, files[1], &lines[1])) }
    };
    page(&format!("{} and {other}", pair.a), body)
}

fn column(name: &str, files: &[Source], lines: &Lines) -> Markup {
    let has_shared_lines =
        |&(file, _): &(u32, &Source)| lines.range((file, 0)..(file + 1, 0)).next().is_some();
    html! {
        section {
            h2 { bdi { (name) } }
            @for (file, source) in (0..).zip(files).filter(has_shared_lines) {
                h3 { (source.name()) }
                (listing(source, |line| lines.contains(&(file, line))))
            }
        }
    }
}
