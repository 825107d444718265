//! Dropped brains. The page keeps them, even with mistakes, since its editor is where those are mended.

use hivestate_brain::limits;
use hivestate_sim::{InputError, Source};

use super::{File, stem};
use crate::Catalog;
use crate::protocol::OpenedBrain;

const MOST_BRAINS: usize = 200;

/// Those that can be opened, and why the others cannot.
pub(super) fn read_all(catalog: &Catalog, files: &[File]) -> (Vec<OpenedBrain>, Vec<String>) {
    if files.len() > MOST_BRAINS {
        let count = files.len();
        return (
            Vec::new(),
            vec![format!("The page opens {MOST_BRAINS} brains at once, and these are {count}.")],
        );
    }
    let mut brains = Vec::new();
    let mut complaints = Vec::new();
    for file in files {
        match read(catalog, file) {
            Ok(brain) => brains.push(brain),
            Err(error) => complaints.push(error.headline().into()),
        }
    }
    (brains, complaints)
}

fn read(catalog: &Catalog, (name, bytes): &File) -> Result<OpenedBrain, InputError> {
    let source = Source::from_bytes(name, bytes)?;
    if source.text().len() > limits::SOURCE_BYTES {
        return Err(InputError::new(format!(
            "{name}: a brain may have at most {} MiB",
            limits::SOURCE_BYTES >> 20
        )));
    }
    let game = match game_named_in(source.text()) {
        Some(game) => catalog.game(game).map_err(|_| {
            InputError::new(format!("{name} is for the game `{game}`, which is not on offer here"))
        })?,
        None => catalog.first_game(),
    };
    Ok(OpenedBrain { name: stem(name).into(), game: game.info.name, text: source.text().into() })
}

/// The `GAME` of `brain NAME for GAME`. The rest of the text may be too broken to parse.
fn game_named_in(text: &str) -> Option<&str> {
    let code = text.lines().filter_map(|line| line.split('#').next());
    let first_words: Vec<_> = code.flat_map(str::split_whitespace).take(4).collect();
    match first_words[..] {
        ["brain", _, "for", game] => Some(game),
        _ => None,
    }
}
