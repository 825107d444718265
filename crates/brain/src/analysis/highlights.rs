//! The colours of a text.

use super::{Analysis, Highlight, Kind, Span};
use crate::syntax::{TokenKind, tokenize};

impl Analysis {
    /// They are in file order. An unknown name has none, so a slip shows at once.
    pub fn highlights(&self) -> Vec<Highlight> {
        let text = self.readable_text();
        let reading = self.reading();
        let mut mentions = reading.mentions.iter().peekable();
        let mut highlights = Vec::new();
        let mut end_of_last = 0;
        for token in tokenize(text) {
            add_comments(text, end_of_last..token.span.start, &mut highlights);
            end_of_last = token.span.end;
            let kind = match (token.kind, mentions.next_if(|mention| mention.span == token.span)) {
                (TokenKind::Number, _) => Some(Kind::Number),
                (TokenKind::Text, _) => Some(Kind::Text),
                (_, Some(mention)) if mention.is_keyword() => Some(Kind::Keyword),
                (_, Some(mention)) => mention.definition.map(|id| reading.names[id].kind),
                (_, None) => None,
            };
            if let Some(kind) = kind {
                highlights.push(Highlight { span: token.span, kind });
            }
        }
        highlights
    }
}

/// Between two tokens there are only blanks and comments.
fn add_comments(text: &str, gap: Span, highlights: &mut Vec<Highlight>) {
    let mut line_start = gap.start;
    for line in text[gap].split_inclusive('\n') {
        if let Some(hash) = line.find('#') {
            let span = line_start + hash..line_start + line.trim_end().len();
            highlights.push(Highlight { span, kind: Kind::Comment });
        }
        line_start += line.len();
    }
}
