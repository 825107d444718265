//! A recording that one side may be given, since it has the moves of the other sides' minds and not their source.

use std::io::Write;
use std::path::Path;

use super::Recording;
use crate::{GameEntry, Input, InputError, Setup, Source, Ticks};

impl Recording {
    /// Like [`write`](Self::write), but the brains of all sides except `side` are left out. Each becomes a bot that gave
    /// the same orders, so the match can still be simulated, and the mind of `side` inspected. What the other sides'
    /// bots printed is left out too, and so are the folders in the names of their minds and of the level.
    #[doc(hidden)]
    pub fn write_for_side(
        game: &GameEntry,
        setup: &Setup,
        inputs: &[(Ticks, Input)],
        side: usize,
        out: &mut dyn Write,
    ) -> Result<(), InputError> {
        let mut shown = setup.spelled_out(&game.info);
        let mut withheld = Vec::new();
        for (other, mind) in shown.brains.iter_mut().enumerate().filter(|(other, _)| *other != side) {
            if mind.is_brain() {
                withheld.push(other);
            }
            if mind.is_brain() || mind.is_bot() {
                *mind = Source::bot(&file_name(mind), None);
            }
        }
        shown.level = shown.level.map(|level| level.renamed(&file_name(&level)));

        let mut playing = game.simulate(setup)?;
        let mut due = inputs.iter().peekable();
        let mut shown_inputs = Vec::new();
        loop {
            let now = playing.now();
            while let Some((_, input)) = due.next_if(|(tick, _)| *tick <= now) {
                playing.apply(input)?;
                shown_inputs.extend(as_shown(input, game, side, &withheld).map(|input| (now, input)));
            }
            if playing.is_over() {
                break;
            }
            shown_inputs
                .extend(playing.tick_and_transcribe(&withheld).into_iter().map(|answer| (now, answer)));
        }
        if Self::write(game, &shown, shown_inputs.into_iter(), out)?.hash() != playing.hash() {
            return Err(InputError::new("this match goes another way without its opponents' brains"));
        }
        Ok(())
    }
}

fn file_name(source: &Source) -> String {
    Path::new(source.name()).file_name().unwrap_or_default().to_string_lossy().into()
}

/// The input without what tells of another side's mind.
fn as_shown(input: &Input, game: &GameEntry, side: usize, withheld: &[usize]) -> Option<Input> {
    let mut input = input.clone();
    match &mut input {
        Input::Brain(other, _) if *other != side => return None,
        Input::Answer(other, _, printed) if *other != side => printed.clear(),
        Input::Forfeit(forfeit) if forfeit.side != game.info.sides[side].name => {
            forfeit.output.clear();
            if withheld.iter().any(|&other| game.info.sides[other].name == forfeit.side) {
                forfeit.brain = None;
            }
        }
        _ => {}
    }
    Some(input)
}
