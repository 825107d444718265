//! `hivestate lsp`: the language server, on standard input and output.

use std::io::{self, IsTerminal};

use hivestate_sim::GameEntry;

use crate::failure::{Failure, remark};
use crate::program::Program;

pub fn lsp(program: Program) -> Result<(), Failure> {
    if io::stdin().is_terminal() {
        remark("This is a language server, which an editor starts and talks to. Press Ctrl-C to leave it.");
    }
    let vocabularies: Vec<_> = program.games.iter().map(GameEntry::vocabulary).collect();
    let games: Vec<_> = vocabularies.iter().collect();
    let served = hivestate_lsp::serve(&games, &mut io::stdin(), &mut io::stdout());
    if let Err(cause) = &served {
        remark(format!("error: {cause}"));
    }
    Failure::unless(served.is_ok())
}
