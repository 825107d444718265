//! From the description of each side's mind to what plays for that side.

use std::sync::Arc;

use hivestate_brain::Vocabulary;

use super::RustMind;
use crate::bots::BotMind;
use crate::tick::Player;
use crate::{Game, InputError, Lexicon, MindKind, Source, brain_mind, input};

/// What plays for each side of a match, in the order of the game's sides.
pub(crate) struct Lineup<G: Game> {
    pub players: Vec<Player<G>>,
    /// A brain adds its own messages to the game's words.
    pub words: Vec<Arc<Vocabulary>>,
}

impl<G: Game> Lineup<G> {
    pub fn new(
        minds: &[Source],
        lexicon: &Arc<Lexicon<G>>,
        rust_minds: &[RustMind],
    ) -> Result<Self, InputError> {
        let mut lineup = Self { players: Vec::new(), words: Vec::new() };
        for source in minds {
            let words = lexicon.vocabulary();
            match source.kind() {
                MindKind::Brain => {
                    let brain = input::compile(source, words)?;
                    lineup.add(Player::Mind(brain_mind(&brain)), brain.vocabulary());
                }
                MindKind::Bot => lineup.add(Player::Bot(BotMind::new(lexicon.clone())), words),
                MindKind::Rust => lineup.add(rust_player(source.name(), rust_minds)?, words),
            }
        }
        Ok(lineup)
    }

    fn add(&mut self, player: Player<G>, words: &Vocabulary) {
        self.players.push(player);
        self.words.push(Arc::new(words.clone()));
    }
}

fn rust_player<G: Game>(name: &str, rust_minds: &[RustMind]) -> Result<Player<G>, InputError> {
    let registered = rust_minds.iter().find(|mind| mind.info.name == name);
    match registered.and_then(RustMind::start) {
        Some(mind) => Ok(Player::Mind(mind)),
        None => Err(InputError::new(format!(
            "`{name}` is a Rust mind that this program does not have for `{}`",
            G::INFO.name
        ))),
    }
}
