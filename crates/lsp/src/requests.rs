//! Hands each request about a document to its feature.

use std::collections::BTreeMap;

use gen_lsp_types::{self as lsp, Request};
use lsp_server::{ErrorCode, ResponseError};
use serde_json::{Value, json};

use crate::client::Client;
use crate::document::Document;
use crate::features::{colours, completion, diagnostics, formatting, hover, names, outline};

pub type Answer<T = Value> = Result<T, ResponseError>;

pub fn answer(
    method: &str,
    params: Value,
    client: &Client,
    documents: &BTreeMap<String, Document>,
) -> Answer {
    let call = Call { params, client, documents };
    match method {
        "textDocument/codeAction" => call.to::<lsp::CodeActionRequest>(diagnostics::quick_fixes),
        "textDocument/completion" => call.to::<lsp::CompletionRequest>(completion::complete),
        "textDocument/definition" => call.to::<lsp::DefinitionRequest>(names::definition),
        "textDocument/documentHighlight" => call.to::<lsp::DocumentHighlightRequest>(names::highlights),
        "textDocument/documentSymbol" => call.to::<lsp::DocumentSymbolRequest>(outline::symbols),
        "textDocument/formatting" => call.to::<lsp::DocumentFormattingRequest>(formatting::edits),
        "textDocument/hover" => call.to::<lsp::HoverRequest>(hover::hover),
        "textDocument/prepareRename" => call.to::<lsp::PrepareRenameRequest>(names::prepare_rename),
        "textDocument/references" => call.to::<lsp::ReferencesRequest>(names::references),
        "textDocument/rename" => call.to::<lsp::RenameRequest>(names::rename),
        "textDocument/semanticTokens/full" => call.to::<lsp::SemanticTokensRequest>(colours::tokens),
        _ => Err(refusal(ErrorCode::MethodNotFound, format!("unknown request `{method}`"))),
    }
}

pub fn refusal(code: ErrorCode, message: impl Into<String>) -> ResponseError {
    ResponseError { code: code as i32, message: message.into(), data: None }
}

/// Every message about a document names it in the same place.
pub fn uri_in(params: &Value) -> &str {
    params["textDocument"]["uri"].as_str().unwrap_or_default()
}

type Feature<R> = fn(&Document, &Client, <R as Request>::Params) -> Answer<<R as Request>::Result>;

struct Call<'a> {
    params: Value,
    client: &'a Client,
    documents: &'a BTreeMap<String, Document<'a>>,
}

impl Call<'_> {
    fn to<R: Request>(self, feature: Feature<R>) -> Answer {
        let uri = uri_in(&self.params).to_owned();
        let params = serde_json::from_value(self.params).map_err(|cause| {
            refusal(ErrorCode::InvalidParams, format!("cannot read the parameters: {cause}"))
        })?;
        let Some(document) = self.documents.get(&uri) else {
            return Err(refusal(ErrorCode::InvalidParams, format!("`{uri}` is not open")));
        };
        Ok(json!(feature(document, self.client, params)?))
    }
}
