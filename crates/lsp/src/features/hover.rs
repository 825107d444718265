//! What the word under the pointer means.

use gen_lsp_types::{Hover, HoverParams, MarkupContent, MarkupKind};

use super::markdown;
use crate::client::Client;
use crate::document::Document;
use crate::requests::Answer;

pub fn hover(document: &Document, client: &Client, params: HoverParams) -> Answer<Option<Hover>> {
    let at = document.offset(params.text_document_position_params.position);
    let Some(found) = document.analysis().hover(at) else { return Ok(None) };
    let (kind, text) = if client.hovers_in_markdown() {
        (
            MarkupKind::Markdown,
            format!("{}\n\n{}", markdown::code(&found.signature), markdown::prose(&found.about)),
        )
    } else {
        (MarkupKind::PlainText, format!("{}\n\n{}", found.signature, found.about))
    };
    let contents = MarkupContent::new(kind, text.trim().into()).into();
    Ok(Some(Hover { contents, range: Some(document.text.range(&found.span)) }))
}
