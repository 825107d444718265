//! One client's session: how far it has got, and the documents that it has open.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gen_lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, InitializeResult,
    MessageType, PublishDiagnosticsParams, ServerInfo, ShowMessageParams, Uri,
};
use hivestate_brain::Vocabulary;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, from_value, json};

use crate::client::Client;
use crate::document::Document;
use crate::features::diagnostics;
use crate::requests::{self, Answer, refusal};

const BUG: &str = "the language server has met a bug of its own, which its log describes";

pub struct Session<'a> {
    games: &'a [&'a Vocabulary],
    stage: Stage,
    /// By their URIs.
    documents: BTreeMap<String, Document<'a>>,
}

enum Stage {
    Starting,
    Serving(Client),
    ShutDown,
}

impl<'a> Session<'a> {
    pub fn new(games: &'a [&'a Vocabulary]) -> Self {
        Self { games, stage: Stage::Starting, documents: BTreeMap::new() }
    }

    pub fn is_shut_down(&self) -> bool {
        matches!(self.stage, Stage::ShutDown)
    }

    /// Gives the message to send back, if there is one.
    pub fn handle(&mut self, message: Message) -> Option<Message> {
        match message {
            Message::Request(Request { id, method, params }) => {
                let answer = unless_it_panics(|| self.answer(&method, params));
                let response_result = answer.unwrap_or_else(|| Err(refusal(ErrorCode::InternalError, BUG)));
                Some(Response { id, response_result }.into())
            }
            Message::Notification(notification) => self.take_notice(notification),
            // The server asks nothing.
            Message::Response(_) => None,
        }
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer {
        match (&self.stage, method) {
            (Stage::Starting, "initialize") => {
                let client = Client::new(params);
                let server_info = ServerInfo::new("hivestate".into(), Some(env!("CARGO_PKG_VERSION").into()));
                let result = InitializeResult::new(client.offer(), Some(server_info));
                self.stage = Stage::Serving(client);
                Ok(json!(result))
            }
            (Stage::Starting, _) => Err(refusal(ErrorCode::ServerNotInitialized, "send `initialize` first")),
            (Stage::Serving(_), "initialize") => {
                Err(refusal(ErrorCode::InvalidRequest, "it is initialized already"))
            }
            (Stage::Serving(_), "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Serving(client), _) => requests::answer(method, params, client, &self.documents),
            (Stage::ShutDown, _) => Err(refusal(ErrorCode::InvalidRequest, "it has been shut down")),
        }
    }

    fn take_notice(&mut self, Notification { method, params }: Notification) -> Option<Message> {
        let Stage::Serving(client) = &self.stage else { return None };
        let result = match method.as_str() {
            "textDocument/didOpen" => {
                let encoding = client.encoding();
                from_value(params).map(|DidOpenTextDocumentParams { text_document }| {
                    let document = Document::new(text_document, encoding, self.games);
                    self.documents.insert(document.uri.to_string(), document);
                    None
                })
            }
            "textDocument/didChange" => Ok(self.change(params)),
            "textDocument/didClose" => {
                from_value(params).map(|DidCloseTextDocumentParams { text_document }| {
                    self.documents.remove(&text_document.uri.0);
                    Some(publication(text_document.uri, None, Vec::new()))
                })
            }
            // Requests are answered in their order and at once, so there is never one to cancel.
            _ => Ok(None),
        };
        result.unwrap_or_else(|cause| Some(complaint(format!("cannot read `{method}`: {cause}"))))
    }

    fn change(&mut self, params: Value) -> Option<Message> {
        let uri = requests::uri_in(&params).to_owned();
        let Some(document) = self.documents.get_mut(&uri) else {
            return Some(complaint(format!("`{uri}` has changed, but is not open")));
        };
        match from_value::<DidChangeTextDocumentParams>(params) {
            Ok(params) => {
                document.change(params.text_document.version, params.content_changes);
                None
            }
            Err(cause) => {
                // The text is no longer the client's, so an edit that was worked out from it could do damage.
                self.documents.remove(&uri);
                Some(complaint(format!(
                    "cannot read a change to `{uri}`, so close it and open it again: {cause}"
                )))
            }
        }
    }

    /// Analyses the documents that have changed.
    pub fn fresh_diagnostics(&mut self) -> Vec<Message> {
        let mut messages = Vec::new();
        let Stage::Serving(client) = &self.stage else { return messages };
        for document in self.documents.values_mut().filter(|document| !document.is_published) {
            document.is_published = true;
            messages.push(match unless_it_panics(|| diagnostics::all(document, client)) {
                Some(found) => publication(document.uri.clone(), Some(document.version), found),
                None => complaint(BUG.into()),
            });
        }
        messages
    }
}

/// A bug that one half-typed text brings out must not end the help with the next. The panic goes to standard error.
fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

fn publication(uri: Uri, version: Option<i32>, diagnostics: Vec<gen_lsp_types::Diagnostic>) -> Message {
    let params = PublishDiagnosticsParams { uri, version, diagnostics };
    Notification::new("textDocument/publishDiagnostics".into(), params).into()
}

/// A notification cannot be refused, so its mistake is shown to the user.
fn complaint(message: String) -> Message {
    Notification::new("window/showMessage".into(), ShowMessageParams { kind: MessageType::Error, message })
        .into()
}
