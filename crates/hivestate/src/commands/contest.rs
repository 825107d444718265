//! What `compare`, `ladder` and `tournament` share: finding the game, the side that is judged, and the other sides' minds.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hivestate_arena::{Class, Scoring, Series};
use hivestate_sim::{Forfeit, GameEntry, InputError, Side, Source};

use crate::cli::{ContestOptions, MatchOptions};
use crate::program::Program;
use crate::words::{alternatives, counted, forfeit_in_words};

pub struct Contest {
    pub game: &'static GameEntry,
    pub series: Series,
    /// As they were given, with `--against` turned into the options of the sides that it fills.
    pub options: MatchOptions,
    /// A sentence on the game and on the side, if nothing but a default chose it.
    pub guesses: Vec<String>,
}

impl Contest {
    /// The minds to be judged are those `named` on the command line, and the `submissions`, each of which is given as
    /// the games that its brains name.
    pub fn set_up(
        program: Program,
        contest: &ContestOptions,
        options: &MatchOptions,
        named: &[PathBuf],
        submissions: &[BTreeSet<String>],
        matches: u64,
    ) -> Result<Self, InputError> {
        let mut guesses = Vec::new();
        let game = chosen_game(program, contest, options, named, submissions, &mut guesses)?;
        let side = judged_side(game, contest, options, named, &mut guesses)?;
        Ok(Self { guesses, ..Self::on_side(game, side, contest, options.clone(), named, matches)? })
    }

    /// The same, once the game and the side are known. With no side, the minds meet.
    pub fn on_side(
        game: &'static GameEntry,
        side: Option<usize>,
        contest: &ContestOptions,
        mut options: MatchOptions,
        contenders: &[PathBuf],
        matches: u64,
    ) -> Result<Self, InputError> {
        let mut series = options.series(game, matches)?;
        series.budget = contest.budget.operations();
        series.side = side;
        match side {
            Some(side) => {
                for contender in contenders {
                    check_is_meant_for(game, side, contender)?;
                }
                if let Some(against) = &contest.against {
                    give_other_sides(game, side, against, &mut options)?;
                }
                series.setup.brains = fixed_minds(game, side, &options)?;
            }
            None => {
                if let Some((option, _)) = options.minds.given().next() {
                    return Err(InputError::new(format!(
                        "each mind plays from both sides, so leave --{option} out, or pick one side with --side"
                    )));
                }
            }
        }
        Ok(Self { game, series, options, guesses: Vec::new() })
    }
}

/// The game that was asked for, or else the one that most of the minds are for. The `named` ones must all be for it.
pub fn chosen_game(
    program: Program,
    contest: &ContestOptions,
    options: &MatchOptions,
    named: &[PathBuf],
    submissions: &[BTreeSet<String>],
    guesses: &mut Vec<String>,
) -> Result<&'static GameEntry, InputError> {
    let opponents = contest.against.iter().chain(options.minds.given().map(|(_, mind)| mind));
    let chosen: Vec<_> = named.iter().chain(opponents).collect();
    let game = match &contest.game {
        Some(name) => program.game(name)?,
        None => game_named_by_most(program, submissions, &chosen, guesses),
    };
    options.minds.refuse_options_of_other_games(game)?;
    check_are_for_game(program, game, &chosen)?;
    Ok(game)
}

pub fn describe_forfeits(name: &str, count: u64, first: &Forfeit, out: &mut impl Write) -> io::Result<()> {
    let matches = counted(count as usize, "match");
    writeln!(out, "\n{name} forfeited {matches}. In the first, {}", forfeit_in_words(first))
}

/// Tells of the forfeits of the minds that the other sides kept, if there were any.
pub fn describe_forfeits_against(scoring: &Scoring, out: &mut impl Write) -> io::Result<()> {
    match &scoring.fault_against {
        Some(first) => describe_forfeits(&scoring.against.join(" or "), scoring.forfeits_against, first, out),
        None => Ok(()),
    }
}

/// The place among a game's sides of the one with this name or option.
pub fn side_named(game: &GameEntry, name: &str) -> Result<usize, InputError> {
    let sides = game.info.sides;
    let found = sides.iter().position(|side| side.name == name || side.option == name);
    found.ok_or_else(|| InputError::unknown("side", name, sides.iter().map(|side| side.name)))
}

/// The first side that a built-in brain of this name is meant for.
pub fn side_meant_for(game: &GameEntry, mind: &Path) -> Option<usize> {
    game.info.sides.iter().position(|side| is_meant_for(side, mind))
}

pub fn is_meant_for(side: &Side, mind: &Path) -> bool {
    side.minds.iter().any(|name| mind == Path::new(name))
}

/// A tie goes to the earlier game, so with nothing but bots it is the first.
fn game_named_by_most(
    program: Program,
    submissions: &[BTreeSet<String>],
    minds: &[&PathBuf],
    guesses: &mut Vec<String>,
) -> &'static GameEntry {
    let mut ballots: Vec<_> = minds.iter().map(|mind| games_of(program, mind)).collect();
    for games in submissions {
        ballots.push(program.game_names().filter(|&name| games.contains(name)).collect());
    }
    let votes = |game: &GameEntry| ballots.iter().filter(|games| games.contains(&game.info.name)).count();
    let most = program.games.iter().map(votes).max();
    let leaders: Vec<_> = program.games.iter().filter(|game| Some(votes(game)) == most).collect();
    let name = leaders[0].info.name;
    // Nothing can go wrong if every mind is known to be for that game.
    let suits_all = ballots.iter().all(|games| games.contains(&name));
    if leaders.len() > 1 && !suits_all {
        let others: Vec<_> = leaders[1..].iter().map(|game| game.info.name).collect();
        guesses.push(format!(
            "The minds do not settle the game, so it is {name}. For {}, give --game.",
            alternatives(&others)
        ));
    }
    leaders[0]
}

/// The games that have a mind of this name, or else those that this brain, or the brains in this folder, are written for.
/// A bot tells of none.
fn games_of(program: Program, mind: &Path) -> Vec<&'static str> {
    let has_it = |game: &&GameEntry| mind.to_str().is_some_and(|name| game.named_mind(name).is_some());
    let owners: Vec<_> = program.games.iter().filter(has_it).map(|game| game.info.name).collect();
    if !owners.is_empty() {
        return owners;
    }
    let written = Class::games_named(mind).unwrap_or_default();
    program.game_names().filter(|&name| written.iter().any(|games| games.contains(name))).collect()
}

fn check_are_for_game(program: Program, game: &GameEntry, minds: &[&PathBuf]) -> Result<(), InputError> {
    let name = game.info.name;
    for mind in minds {
        let games = games_of(program, mind);
        // A folder may be a bot, whatever it is called and whatever else lies in it.
        if games.is_empty() || games.contains(&name) || mind.is_dir() {
            continue;
        }
        let conflict = match minds.iter().find(|other| games_of(program, other).contains(&name)) {
            Some(other) => format!("`{}` is for {name}: they cannot play the same game", other.display()),
            None => format!("the game is {name}"),
        };
        let error =
            InputError::new(format!("`{}` is for {}, and {conflict}", mind.display(), alternatives(&games)));
        return Err(if mind.is_file() { error.in_file(&mind.to_string_lossy()) } else { error });
    }
    Ok(())
}

/// There is none if the minds are to meet.
fn judged_side(
    game: &GameEntry,
    contest: &ContestOptions,
    options: &MatchOptions,
    contenders: &[PathBuf],
    guesses: &mut Vec<String>,
) -> Result<Option<usize>, InputError> {
    if let Some(name) = &contest.side {
        return side_named(game, name).map(Some);
    }
    if has_two_like_sides(game) {
        return Ok(if contest.against.is_some() { Some(0) } else { None });
    }
    if let Some(side) = contenders.iter().find_map(|mind| side_meant_for(game, mind)) {
        return Ok(Some(side));
    }
    let is_taken = |side: &Side| {
        options.minds.has(side) || contest.against.as_ref().is_some_and(|against| is_meant_for(side, against))
    };
    let sides = game.info.sides;
    let free: Vec<_> = sides.iter().filter(|side| !is_taken(side)).map(|side| side.name).collect();
    if free.len() > 1 {
        guesses.push(format!(
            "The minds play the side {}. For {}, give --side.",
            free[0],
            alternatives(&free[1..])
        ));
    }
    Ok(Some(sides.iter().position(|side| !is_taken(side)).unwrap_or(0)))
}

/// Two sides are alike if the same built-in brains are meant for both.
fn has_two_like_sides(game: &GameEntry) -> bool {
    match game.info.sides {
        [one, other] => BTreeSet::from_iter(one.minds) == BTreeSet::from_iter(other.minds),
        _ => false,
    }
}

fn check_is_meant_for(game: &GameEntry, side: usize, mind: &Path) -> Result<(), InputError> {
    let sides = game.info.sides;
    match side_meant_for(game, mind) {
        Some(own) if !is_meant_for(&sides[side], mind) => Err(InputError::new(format!(
            "`{}` is a mind for the side `{}`, and here it would play `{}`",
            mind.display(),
            sides[own].name,
            sides[side].name
        ))),
        _ => Ok(()),
    }
}

fn give_other_sides(
    game: &GameEntry,
    judged: usize,
    against: &Path,
    options: &mut MatchOptions,
) -> Result<(), InputError> {
    if game.info.sides.len() == 1 {
        return Err(InputError::new(format!(
            "`{}` has only one side, so leave --against out",
            game.info.name
        )));
    }
    for (index, side) in game.info.sides.iter().enumerate() {
        if index != judged {
            check_is_meant_for(game, index, against)?;
            options.minds.give(side, against)?;
        }
    }
    Ok(())
}

/// The mind of each side. The judged side has a stand-in, whose place the contenders take.
fn fixed_minds(game: &GameEntry, judged: usize, options: &MatchOptions) -> Result<Vec<Source>, InputError> {
    let mut names = options.minds.clone();
    names.give(&game.info.sides[judged], Path::new("each of the minds"))?;
    names.check_each_side_has_one(game)?;
    let mut minds = Vec::new();
    for (side, name) in names.by_side(game, options.preset.as_deref())?.iter().enumerate() {
        minds.push(if side == judged { Source::bot("", None) } else { options.mind(game, name)? });
    }
    Ok(minds)
}
