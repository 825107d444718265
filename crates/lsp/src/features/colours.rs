//! Semantic tokens, from which an editor with no grammar for brains takes its colours.

use gen_lsp_types::{SemanticToken, SemanticTokens, SemanticTokensLegend, SemanticTokensParams};
use hivestate_brain::analysis::Kind;

use crate::client::Client;
use crate::document::Document;
use crate::requests::Answer;

/// The protocol's own types, which every theme has colours for, each with the kinds that it stands for.
const TYPES: [(&str, &[Kind]); 14] = [
    ("keyword", &[Kind::Keyword]),
    ("comment", &[Kind::Comment]),
    ("number", &[Kind::Number]),
    ("string", &[Kind::Text]),
    ("namespace", &[Kind::Game]),
    ("class", &[Kind::State]),
    ("function", &[Kind::Behaviour, Kind::Node, Kind::Function, Kind::Query]),
    ("method", &[Kind::Action]),
    ("event", &[Kind::Message, Kind::Event]),
    ("property", &[Kind::Sense, Kind::Field, Kind::Setting]),
    ("variable", &[Kind::Const, Kind::Let, Kind::Var]),
    ("parameter", &[Kind::Parameter]),
    ("type", &[Kind::Type]),
    ("enumMember", &[Kind::Option, Kind::Literal]),
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.iter().map(|&(name, _)| name.into()).collect(),
        token_modifiers: vec!["readonly".into()],
    }
}

pub fn tokens(document: &Document, _: &Client, _: SemanticTokensParams) -> Answer<Option<SemanticTokens>> {
    let text = document.text.as_str();
    let encoding = document.text.encoding;
    let mut data = Vec::new();
    let mut last_start = 0;
    for highlight in document.analysis().highlights() {
        let Some(token_type) = TYPES.iter().position(|(_, kinds)| kinds.contains(&highlight.kind)) else {
            continue;
        };
        // Each token is placed from the start of the one before, or of its line if that is later.
        let since_last = &text[last_start..highlight.span.start];
        last_start = highlight.span.start;
        data.push(SemanticToken {
            delta_line: since_last.matches('\n').count() as u32,
            delta_start: encoding.measure(since_last.rsplit('\n').next().unwrap_or_default()),
            length: encoding.measure(&text[highlight.span]),
            token_type: token_type as u32,
            token_modifiers_bitset: matches!(highlight.kind, Kind::Const | Kind::Let).into(),
        });
    }
    Ok(Some(SemanticTokens { result_id: None, data }))
}
