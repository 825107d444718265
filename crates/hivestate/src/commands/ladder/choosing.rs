//! Which of a game's ladders is meant, and what the command line changes about it.

use std::path::Path;
use std::slice;

use hivestate_sim::{GameEntry, InputError, Ladder, Side};

use crate::cli::{ContestOptions, LadderArguments, MatchOptions};
use crate::commands::contest::{Contest, chosen_game, is_meant_for, side_named};
use crate::program::Program;
use crate::words::alternatives;

pub struct Choice {
    /// Its preset is the one that is played.
    pub ladder: Ladder,
    /// Its options spell out the ladder's preset and opponent, so that a command made of them plays the same match.
    pub contest: Contest,
}

pub fn choose(program: Program, arguments: &LadderArguments) -> Result<Choice, InputError> {
    let contenders = slice::from_ref(&arguments.mind);
    let contest = ContestOptions {
        game: arguments.game.clone(),
        side: arguments.side.clone(),
        against: arguments.against.clone(),
        budget: arguments.budget,
    };
    let mut options = arguments.options.clone();
    let mut guesses = Vec::new();
    let game = chosen_game(program, &contest, &options, contenders, &[], &mut guesses)?;
    let ladders = ladders_of_side(program, game, arguments, &mut guesses)?;
    let ladder = under_preset(game, &ladders, &options, &mut guesses)?;

    options.preset = ladder.preset.map(String::from);
    let side = ladder.side.map(|name| side_named(game, name)).transpose()?;
    if arguments.against.is_none()
        && let Some(opponent) = ladder.opponent
    {
        for (index, other) in game.info.sides.iter().enumerate() {
            if Some(index) != side && !options.minds.has(other) {
                options.minds.give(other, Path::new(opponent))?;
            }
        }
    }
    let mut contest = Contest::on_side(game, side, &contest, options, contenders, arguments.matches)?;
    contest.guesses = guesses;
    Ok(Choice { ladder, contest })
}

/// The ladders that suit the mind. There is at least one, and they are all for the same side, or all head to head.
fn ladders_of_side(
    program: Program,
    game: &GameEntry,
    arguments: &LadderArguments,
    guesses: &mut Vec<String>,
) -> Result<Vec<Ladder>, InputError> {
    let name = game.info.name;
    let mut ladders = game.info.ladders.to_vec();
    if ladders.is_empty() {
        return Err(InputError::new(format!("`{name}` has no ladder"))
            .note(format!("`{} compare` plays one mind against another", program.name))
            .note("the author of a game lists its ladders in `GameInfo::ladders`"));
    }
    let is_all_head_to_head = ladders.iter().all(|ladder| ladder.side.is_none());
    if is_all_head_to_head && let Some(option) = option_that_picks_a_side(arguments) {
        return Err(InputError::new(format!(
            "on the ladder of `{name}`, a mind plays each rung from both sides, so leave --{option} out"
        )));
    }
    if let Some(wanted) = &arguments.side {
        let side = game.info.sides[side_named(game, wanted)?].name;
        ladders.retain(|ladder| ladder.side == Some(side));
    } else {
        ladders.retain(|ladder| suits(game, ladder, arguments));
    }
    let Some(&Ladder { side: chosen, .. }) = ladders.first() else {
        return Err(InputError::new(format!(
            "no ladder of `{name}` suits these minds and sides: it has one for the side {}",
            alternatives(&sides_of(game.info.ladders))
        )));
    };
    let mut others = sides_of(&ladders);
    others.retain(|&side| Some(side) != chosen);
    if let Some(side) = chosen
        && !others.is_empty()
    {
        guesses.push(format!("The mind plays the side {side}. For {}, give --side.", alternatives(&others)));
    }
    ladders.retain(|ladder| ladder.side == chosen);
    Ok(ladders)
}

fn option_that_picks_a_side(arguments: &LadderArguments) -> Option<&'static str> {
    if arguments.side.is_some() {
        return Some("side");
    }
    if arguments.against.is_some() {
        return Some("against");
    }
    arguments.options.minds.given().next().map(|(option, _)| option)
}

/// A ladder does not suit if its side is given to an opponent, or if the mind is built in for another side.
fn suits(game: &GameEntry, ladder: &Ladder, arguments: &LadderArguments) -> bool {
    let Some(name) = ladder.side else { return option_that_picks_a_side(arguments).is_none() };
    let sides = game.info.sides;
    // A side that the game lacks is reported once the ladder is chosen.
    let Some(side) = sides.iter().find(|side| side.name == name) else { return true };
    let can_play = |side: &Side, mind: &Path| {
        is_meant_for(side, mind) || !sides.iter().any(|other| is_meant_for(other, mind))
    };
    let suits_opponent = arguments.against.as_ref().is_none_or(|against| {
        sides.iter().filter(|other| other.name != name).all(|other| can_play(other, against))
    });
    can_play(side, &arguments.mind) && suits_opponent && !arguments.options.minds.has(side)
}

/// The names of the sides that these ladders are for, each once.
fn sides_of(ladders: &[Ladder]) -> Vec<&'static str> {
    let mut sides = Vec::new();
    for side in ladders.iter().filter_map(|ladder| ladder.side) {
        if !sides.contains(&side) {
            sides.push(side);
        }
    }
    sides
}

/// The ladder for the preset that was asked for. A preset with no ladder of its own borrows the rungs of another.
fn under_preset(
    game: &GameEntry,
    ladders: &[Ladder],
    options: &MatchOptions,
    guesses: &mut Vec<String>,
) -> Result<Ladder, InputError> {
    if options.preset.is_none() {
        return Ok(ladders[0]);
    }
    let asked = options.preset(game)?;
    let mut presets = game.info.presets.iter().map(|preset| preset.name);
    let preset = asked.and_then(|asked| presets.find(|&name| name == asked.name()));
    if let Some(own) = ladders.iter().find(|ladder| ladder.preset == preset) {
        return Ok(*own);
    }
    let mut borrowed = *ladders.iter().find(|ladder| ladder.preset.is_none()).unwrap_or(&ladders[0]);
    guesses.push(format!(
        "These rungs are ranked under {}, so here they may be in another order.",
        rules_in_words(borrowed.preset)
    ));
    borrowed.preset = preset;
    Ok(borrowed)
}

pub fn rules_in_words(preset: Option<&str>) -> String {
    match preset {
        Some(name) => format!("the preset {name}"),
        None => "the standard rules".into(),
    }
}
