//! What the client can do, and what the server offers it.

use gen_lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, PositionEncodingKind, RenameOptions,
    SemanticTokensOptions, ServerCapabilities, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde_json::Value;

use crate::features::{colours, completion};
use crate::text::Encoding;

/// Every client knows the kinds of symbol, and of completion, up to this one.
const LAST_BASIC_KIND: u32 = 18;

/// Its capabilities are kept as JSON, so that an odd value in one that does not matter here stops nothing.
pub struct Client {
    capabilities: Value,
}

impl Client {
    pub fn new(mut initialize_params: Value) -> Self {
        Self { capabilities: initialize_params.get_mut("capabilities").map(Value::take).unwrap_or_default() }
    }

    /// The first of its choices that the server knows.
    pub fn encoding(&self) -> Encoding {
        let known = |name: &Value| match name.as_str()? {
            "utf-8" => Some(Encoding::Utf8),
            "utf-16" => Some(Encoding::Utf16),
            "utf-32" => Some(Encoding::Utf32),
            _ => None,
        };
        self.list("/general/positionEncodings").iter().find_map(known).unwrap_or(Encoding::Utf16)
    }

    pub fn shows_related_places(&self) -> bool {
        self.can("/textDocument/publishDiagnostics/relatedInformation")
    }

    pub fn takes_versioned_edits(&self) -> bool {
        self.can("/workspace/workspaceEdit/documentChanges")
    }

    pub fn nests_symbols(&self) -> bool {
        self.can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")
    }

    pub fn takes_quick_fixes(&self) -> bool {
        self.has("/textDocument/codeAction/codeActionLiteralSupport")
    }

    pub fn hovers_in_markdown(&self) -> bool {
        self.prefers_markdown("/textDocument/hover/contentFormat")
    }

    pub fn completes_in_markdown(&self) -> bool {
        self.prefers_markdown("/textDocument/completion/completionItem/documentationFormat")
    }

    /// A client that lists the kinds that it knows also copes with any other.
    pub fn knows_symbol_kind(&self, kind: u32) -> bool {
        kind <= LAST_BASIC_KIND || self.has("/textDocument/documentSymbol/symbolKind/valueSet")
    }

    pub fn knows_completion_kind(&self, kind: u32) -> bool {
        kind <= LAST_BASIC_KIND || self.has("/textDocument/completion/completionItemKind/valueSet")
    }

    pub fn offer(&self) -> ServerCapabilities {
        let position_encoding = match self.encoding() {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf32 => PositionEncodingKind::UTF32,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
        };
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::Incremental),
            ..Default::default()
        };
        let triggers = completion::TRIGGERS.map(String::from).into();
        let tokens = SemanticTokensOptions {
            legend: colours::legend(),
            full: Some(true.into()),
            ..Default::default()
        };
        let mut offer = ServerCapabilities {
            position_encoding: Some(position_encoding),
            text_document_sync: Some(sync.into()),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(triggers),
                ..Default::default()
            }),
            hover_provider: Some(true.into()),
            definition_provider: Some(true.into()),
            references_provider: Some(true.into()),
            document_highlight_provider: Some(true.into()),
            document_symbol_provider: Some(true.into()),
            document_formatting_provider: Some(true.into()),
            rename_provider: Some(true.into()),
            semantic_tokens_provider: Some(tokens.into()),
            ..Default::default()
        };
        if self.can("/textDocument/rename/prepareSupport") {
            offer.rename_provider =
                Some(RenameOptions { prepare_provider: Some(true), ..Default::default() }.into());
        }
        if self.takes_quick_fixes() {
            let code_action_kinds = Some(vec![CodeActionKind::QuickFix]);
            offer.code_action_provider =
                Some(CodeActionOptions { code_action_kinds, ..Default::default() }.into());
        }
        offer
    }

    fn prefers_markdown(&self, formats: &str) -> bool {
        self.list(formats).first().is_some_and(|format| format == "markdown")
    }

    fn can(&self, flag: &str) -> bool {
        self.capabilities.pointer(flag) == Some(&Value::Bool(true))
    }

    fn has(&self, path: &str) -> bool {
        self.capabilities.pointer(path).is_some_and(|value| !value.is_null())
    }

    fn list(&self, path: &str) -> &[Value] {
        self.capabilities.pointer(path).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }
}
