//! The words that can stand at the cursor.

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, CompletionTriggerKind,
    Documentation, MarkupContent, MarkupKind, TextEdit,
};
use hivestate_brain::analysis::Kind;

use super::markdown;
use crate::client::Client;
use crate::document::Document;
use crate::requests::Answer;

/// After one of these the client asks by itself, and the analysis says whether a list is welcome there.
pub const TRIGGERS: [&str; 3] = [".", " ", "("];

pub fn complete(
    document: &Document,
    client: &Client,
    params: CompletionParams,
) -> Answer<Option<CompletionResponse>> {
    let at = document.offset(params.text_document_position_params.position);
    let is_unasked =
        params.context.is_some_and(|context| context.trigger_kind == CompletionTriggerKind::TriggerCharacter);
    let Some(found) = document.analysis().completions(at).filter(|found| found.is_invited || !is_unasked)
    else {
        return Ok(None);
    };
    let range = document.text.range(&found.replaces);
    let digits = found.items.len().to_string().len();
    let mut items = Vec::new();
    for (rank, item) in found.items.into_iter().enumerate() {
        items.push(CompletionItem {
            kind: Some(kind_of(item.kind, client)),
            detail: Some(item.detail).filter(|detail| !detail.is_empty()),
            documentation: documentation(item.about, client),
            // Clients sort by this text, and would otherwise go by the alphabet.
            sort_text: Some(format!("{rank:0digits$}")),
            // Without this, Neovim 0.11 offers every item, whatever has been typed.
            filter_text: Some(item.name.clone()),
            text_edit: Some(TextEdit::new(range, item.name.clone()).into()),
            label: item.name,
            ..Default::default()
        });
    }
    Ok(Some(items.into()))
}

fn documentation(about: String, client: &Client) -> Option<Documentation> {
    if about.is_empty() {
        None
    } else if client.completes_in_markdown() {
        Some(MarkupContent::new(MarkupKind::Markdown, markdown::prose(&about)).into())
    } else {
        Some(about.into())
    }
}

fn kind_of(kind: Kind, client: &Client) -> CompletionItemKind {
    let best = match kind {
        Kind::Keyword => CompletionItemKind::Keyword,
        Kind::Comment | Kind::Text => CompletionItemKind::Text,
        Kind::Number | Kind::Literal => CompletionItemKind::Value,
        Kind::Game => CompletionItemKind::Module,
        Kind::State => CompletionItemKind::Class,
        Kind::Behaviour | Kind::Node | Kind::Function | Kind::Query => CompletionItemKind::Function,
        Kind::Action => CompletionItemKind::Method,
        Kind::Message | Kind::Event => CompletionItemKind::Event,
        Kind::Sense | Kind::Setting => CompletionItemKind::Property,
        Kind::Field => CompletionItemKind::Field,
        Kind::Const => CompletionItemKind::Constant,
        Kind::Let | Kind::Var | Kind::Parameter => CompletionItemKind::Variable,
        Kind::Type => CompletionItemKind::Enum,
        Kind::Option => CompletionItemKind::EnumMember,
    };
    if client.knows_completion_kind(best.into()) { best } else { CompletionItemKind::Value }
}
