//! A client that sends whatever a test tells it to.

use std::io::{BufReader, Write};
use std::sync::mpsc::TryRecvError;

use lsp_server::Message;
use serde_json::{Value, json};

use super::Peer;
use crate::program::Folder;

/// It was never saved, so there is no file to read.
pub const URI: &str = "untitled:Untitled-1";

pub struct Client {
    server: Peer<Value>,
    _folder: Folder,
    /// What the server said that it can do.
    pub offer: Value,
}

impl Client {
    pub fn uninitialized() -> Self {
        let folder = Folder::with(&[]);
        let mut process = folder.command("lsp --stdio").spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let server = Peer::new(process, move || Some(json!(Message::read(&mut output).unwrap()?)));
        Self { server, _folder: folder, offer: Value::Null }
    }

    pub fn with(capabilities: Value) -> Self {
        let mut client = Self::uninitialized();
        let reply = client.request("initialize", json!({ "processId": null, "capabilities": capabilities }));
        client.offer = reply["result"]["capabilities"].clone();
        client.notify("initialized", json!({}));
        client
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.process.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// They go in one write, and so arrive together.
    pub fn send(&mut self, messages: &[Value]) {
        let frame = |body: String| format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.write(messages.iter().map(Value::to_string).map(frame).collect::<String>().as_bytes());
    }

    pub fn receive(&self) -> Value {
        self.server.receive()
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&[json!({ "jsonrpc": "2.0", "method": method, "params": params })]);
    }

    /// The whole reply, which must be the next message.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(&[json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params })]);
        let reply = self.receive();
        assert_eq!(reply["id"], method, "{reply}");
        reply
    }

    /// Asks about a place in the document, with all the parameters that any request needs.
    pub fn ask(&mut self, feature: &str, [line, character]: [u32; 2]) -> Value {
        let place = json!({ "line": line, "character": character });
        let params = json!({
            "textDocument": { "uri": URI },
            "position": place,
            "range": { "start": place, "end": place },
            "context": { "triggerKind": 1, "includeDeclaration": false, "diagnostics": [] },
            "newName": "renamed",
            "options": { "tabSize": 8, "insertSpaces": false },
        });
        self.request(&format!("textDocument/{feature}"), params)
    }

    /// Gives the document's diagnostics.
    pub fn open(&mut self, text: &str) -> Value {
        let document = json!({ "uri": URI, "languageId": "brain", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.receive()["params"]["diagnostics"].take()
    }

    /// Closes the server's input, and waits for it to end.
    pub fn leave(mut self) -> Option<i32> {
        self.server.process.stdin.take();
        self.exit_status()
    }

    pub fn exit_status(mut self) -> Option<i32> {
        crate::program::eventually(|| self.server.messages.try_recv() == Err(TryRecvError::Disconnected));
        self.server.process.wait().unwrap().code()
    }
}

pub fn range([line, character]: [u32; 2], [end_line, end_character]: [u32; 2]) -> Value {
    json!({ "start": { "line": line, "character": character }, "end": { "line": end_line, "character": end_character } })
}

pub fn change(version: usize, changes: Value) -> Value {
    let params = json!({ "textDocument": { "uri": URI, "version": version }, "contentChanges": changes });
    json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params })
}
