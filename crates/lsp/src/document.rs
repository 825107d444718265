//! An open document, with what has been worked out about its present text.

use std::cell::OnceCell;

use gen_lsp_types::{
    Location, OptionalVersionedTextDocumentIdentifier, Position, TextDocumentContentChangeEvent,
    TextDocumentEdit, TextDocumentIdentifier, TextDocumentItem, TextEdit, Uri, WorkspaceEdit,
};
use hivestate_brain::Vocabulary;
use hivestate_brain::analysis::{self, Analysis, Diagnostic, Span};

use crate::client::Client;
use crate::text::{Encoding, Text};

pub struct Document<'a> {
    /// It is only a name. No file is ever read, so a document need not be saved.
    pub uri: Uri,
    pub version: i32,
    pub text: Text,
    /// Whether the client has the diagnostics of this version.
    pub is_published: bool,
    games: &'a [&'a Vocabulary],
    analysis: OnceCell<Analysis>,
    diagnostics: OnceCell<Vec<Diagnostic>>,
}

impl<'a> Document<'a> {
    pub fn new(item: TextDocumentItem, encoding: Encoding, games: &'a [&'a Vocabulary]) -> Self {
        Self {
            uri: item.uri,
            version: item.version,
            text: Text::new(item.text, encoding),
            is_published: false,
            games,
            analysis: OnceCell::new(),
            diagnostics: OnceCell::new(),
        }
    }

    pub fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.version = version;
        self.is_published = false;
        self.analysis.take();
        self.diagnostics.take();
        self.text.apply(changes);
    }

    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::new(self.text.as_str(), self.games))
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| self.analysis().diagnostics())
    }

    pub fn offset(&self, position: Position) -> usize {
        self.text.offset(position)
    }

    pub fn location(&self, span: &Span) -> Location {
        Location::new(self.uri.clone(), self.text.range(span))
    }

    pub fn text_edit(&self, edit: &analysis::TextEdit) -> TextEdit {
        TextEdit::new(self.text.range(&edit.span), edit.text.clone())
    }

    /// Where it can, it names the version, so that the client refuses it once the text has changed.
    pub fn workspace_edit(&self, edits: &[analysis::TextEdit], client: &Client) -> WorkspaceEdit {
        let edits = edits.iter().map(|edit| self.text_edit(edit));
        if !client.takes_versioned_edits() {
            let changes = [(self.uri.clone(), edits.collect())];
            return WorkspaceEdit { changes: Some(changes.into()), ..Default::default() };
        }
        let text_document = OptionalVersionedTextDocumentIdentifier {
            version: Some(self.version),
            text_document_identifier: TextDocumentIdentifier::new(self.uri.clone()),
        };
        let change = TextDocumentEdit { text_document, edits: edits.map(Into::into).collect() };
        WorkspaceEdit { document_changes: Some(vec![change.into()]), ..Default::default() }
    }
}
