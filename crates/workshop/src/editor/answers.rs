//! Answers the editor's questions about a text, from the analysis that the language server uses too.

use hivestate_brain::Vocabulary;
use hivestate_brain::analysis::{Analysis, Completion, Kind};

use super::check;
use super::offsets::PageText;
use crate::protocol::{
    Colour, EditorAnswer, EditorQuestion, Suggestion, ToolNotice, ToolRequest, Word, WordKind,
};

/// The reply to a request, if that is one about a text.
pub fn reply(vocabulary: &Vocabulary, request: &ToolRequest) -> Option<ToolNotice> {
    match *request {
        ToolRequest::Check { ref text, number, .. } => {
            Some(ToolNotice::Checked { number, findings: check(vocabulary, text) })
        }
        ToolRequest::Analyse { ref text, number, question, .. } => {
            Some(ToolNotice::Analysed { number, answer: answer(vocabulary, text, question) })
        }
        _ => None,
    }
}

fn answer(vocabulary: &Vocabulary, text: &str, question: EditorQuestion) -> Option<EditorAnswer> {
    let text = PageText::new(text);
    let analysis = Analysis::new(text.text(), &[vocabulary]);
    let mut offsets = text.offsets();
    Some(match question {
        EditorQuestion::Colours { from, to } => {
            let wanted = text.byte_at(from)..text.byte_at(to);
            let mut colours = Vec::new();
            for highlight in analysis.highlights() {
                if highlight.span.end > wanted.start && highlight.span.start < wanted.end {
                    let from = offsets.of(highlight.span.start);
                    colours.push(Colour {
                        from,
                        to: offsets.of(highlight.span.end),
                        kind: word_kind(highlight.kind),
                    });
                }
            }
            EditorAnswer::Colours { colours }
        }
        EditorQuestion::Completions { at } => {
            let list = analysis.completions(text.byte_at(at))?;
            EditorAnswer::Completions {
                from: offsets.of(list.replaces.start),
                is_invited: list.is_invited,
                suggestions: list.items.into_iter().map(suggestion).collect(),
            }
        }
        EditorQuestion::Meaning { at } => {
            let hover = analysis.hover(text.byte_at(at))?;
            EditorAnswer::Meaning {
                from: offsets.of(hover.span.start),
                to: offsets.of(hover.span.end),
                signature: hover.signature,
                about: hover.about,
            }
        }
    })
}

fn suggestion(Completion { name, kind, detail, about, fits }: Completion) -> Suggestion {
    Suggestion { word: Word { name, kind: word_kind(kind), detail, about }, fits }
}

fn word_kind(kind: Kind) -> WordKind {
    match kind {
        Kind::Keyword => WordKind::Statement,
        Kind::Comment => WordKind::Comment,
        Kind::Number | Kind::Text | Kind::Literal => WordKind::Literal,
        Kind::Game | Kind::State | Kind::Behaviour | Kind::Node => WordKind::Title,
        Kind::Const | Kind::Let | Kind::Var | Kind::Parameter => WordKind::Value,
        Kind::Function => WordKind::Function,
        Kind::Query => WordKind::Query,
        Kind::Action => WordKind::Action,
        Kind::Message => WordKind::Message,
        Kind::Event => WordKind::Event,
        Kind::Sense => WordKind::Sense,
        Kind::Field => WordKind::Field,
        Kind::Setting => WordKind::Setting,
        Kind::Type => WordKind::Type,
        Kind::Option => WordKind::Option,
    }
}
