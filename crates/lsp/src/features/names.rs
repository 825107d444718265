//! Where a name is declared and used, and renaming it.

use gen_lsp_types::{
    Definition, DefinitionParams, DefinitionResponse, DocumentHighlight, DocumentHighlightParams, Location,
    PrepareRenameParams, PrepareRenameResult, ReferenceParams, RenameParams, WorkspaceEdit,
};
use lsp_server::ErrorCode;

use crate::client::Client;
use crate::document::Document;
use crate::requests::{Answer, refusal};

pub fn definition(
    document: &Document,
    _: &Client,
    params: DefinitionParams,
) -> Answer<Option<DefinitionResponse>> {
    let at = document.offset(params.text_document_position_params.position);
    Ok(document.analysis().definition(at).map(|span| Definition::from(document.location(&span)).into()))
}

pub fn references(document: &Document, _: &Client, params: ReferenceParams) -> Answer<Option<Vec<Location>>> {
    let at = document.offset(params.text_document_position_params.position);
    let mut spans = document.analysis().references(at);
    if !params.context.include_declaration
        && let Some(declaration) = document.analysis().definition(at)
    {
        spans.retain(|span| *span != declaration);
    }
    Ok(Some(spans.iter().map(|span| document.location(span)).collect()))
}

pub fn highlights(
    document: &Document,
    _: &Client,
    params: DocumentHighlightParams,
) -> Answer<Option<Vec<DocumentHighlight>>> {
    let at = document.offset(params.text_document_position_params.position);
    let spans = document.analysis().references(at);
    Ok(Some(spans.iter().map(|span| DocumentHighlight::new(document.text.range(span), None)).collect()))
}

pub fn prepare_rename(
    document: &Document,
    _: &Client,
    params: PrepareRenameParams,
) -> Answer<Option<PrepareRenameResult>> {
    let at = document.offset(params.text_document_position_params.position);
    let span = document.analysis().renameable(at).map_err(|why| refusal(ErrorCode::RequestFailed, why))?;
    Ok(Some(document.text.range(&span).into()))
}

pub fn rename(document: &Document, client: &Client, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    let at = document.offset(params.text_document_position_params.position);
    let edits = document
        .analysis()
        .rename(at, &params.new_name)
        .map_err(|why| refusal(ErrorCode::RequestFailed, why))?;
    Ok(Some(document.workspace_edit(&edits, client)))
}
