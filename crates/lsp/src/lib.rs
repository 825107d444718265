//! A language server for brains. It translates between the Language Server Protocol and the brain crate's analysis,
//! and knows nothing of the language itself.

mod client;
mod document;
mod features;
mod requests;
mod session;
mod text;

use std::io::{self, BufReader, BufWriter, Read, Write};

use hivestate_brain::Vocabulary;
use lsp_server::Message;

use session::Session;

/// As much as a pipe holds, so that one read shows whether more messages are waiting.
const BUFFER_BYTES: usize = 1 << 16;

/// Serves one client, for brains of any of these games, until it says `exit` or closes `input`.
///
/// It fails if the client has not asked it to shut down by then, or sends what is no message of the protocol. The
/// protocol has a server exit with 1 in that case, and otherwise with 0.
pub fn serve(games: &[&Vocabulary], input: &mut dyn Read, output: &mut dyn Write) -> io::Result<()> {
    let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
    let mut session = Session::new(games);
    while let Some(message) = Message::read(&mut input)? {
        if matches!(&message, Message::Notification(notification) if notification.method == "exit") {
            break;
        }
        if let Some(reply) = session.handle(message) {
            reply.write(&mut output)?;
        }
        // Edits that came together, or while the last one was being analysed, are analysed once. None waits for a timer.
        if input.buffer().is_empty() {
            for diagnostics in session.fresh_diagnostics() {
                diagnostics.write(&mut output)?;
            }
        }
    }
    if session.is_shut_down() { Ok(()) } else { Err(io::Error::other("the client left without `shutdown`")) }
}
