//! The parts of the report that search for a reflex, and then measure it once.

use std::path::Path;

use hivestate_games::GAMES;
use hivestate_sim::{GameInfo, InputError, Ladder, Source};

use crate::Outcome;
use crate::contest::{Contest, Played};
use crate::files::Files;
use crate::measurer::{CHAMPION, Measurer, given_or, rules};
use crate::report::Target;
use crate::search::{Search, WarmUp};

const MATCHES: u64 = 20_000;
/// A score tells more than a win does.
const MATCHES_BY_SCORE: u64 = 5_000;
const MOST_FOR_A_REFLEX: Target = Target::AtMost(0.15);

/// Shows that the search is strong: it has to find what is known to exist.
pub fn control(measurer: &mut Measurer) -> Outcome {
    measurer.report.begin_part("The search finds a reflex that wins under the standard rules");
    let files = measurer.files("ctf")?;
    let search = Search { stops_early: true, ..standard_search(measurer, &files, rules(&files, None)?)? };
    search_and_duel(measurer, &search, Target::SurelyWins)
}

pub fn league(measurer: &mut Measurer) -> Outcome {
    measurer.report.begin_part("No reflex wins");
    let search = league_search(measurer, &measurer.files("ctf")?)?;
    search_and_duel(measurer, &search, MOST_FOR_A_REFLEX)
}

pub fn ladders(measurer: &mut Measurer) -> Outcome {
    for game in GAMES {
        let files = measurer.files(game.info.name)?;
        for ladder in game.info.ladders {
            let Some(side) = ladder.side else { continue };
            let side = side_named(&game.info, side)?;
            let contest = Contest { scored_side: Some(side), ..rules(&files, ladder.preset)? };
            let rungs = files.brains(ladder.rungs)?;
            let opponent = other_mind(&files, side, ladder.opponent, ladder.preset)?;
            search_by_score(measurer, &files, contest, rungs, opponent)?;
        }
    }
    Ok(())
}

/// One search, as the options say.
pub fn custom(measurer: &mut Measurer) -> Outcome {
    let options = measurer.options;
    let files = measurer.files(&options.game)?;
    if options.game == "ctf" {
        let mut search = league_search(measurer, &files)?;
        if let Some(name) = &options.against {
            search.opponent = files.brain(name)?;
        }
        measurer.report.begin_part(&format!("The best reflex against {}", search.opponent.name()));
        return search_and_duel(measurer, &search, MOST_FOR_A_REFLEX);
    }
    let info = &files.game.info;
    let side = options.side.as_deref().map_or(Ok(0), |name| side_named(info, name))?;
    let name = info.sides[side].name;
    let declared = info.ladders.iter().find(|ladder| ladder.side == Some(name));
    let ladder = declared.copied().unwrap_or(Ladder::by_score(name, info.sides[side].minds));
    let contest = Contest { scored_side: Some(side), ..measurer.changed_rules(&files, ladder.preset)? };
    let rungs = files.brains(&given_or(&options.rungs, ladder.rungs))?;
    let opponent = options.against.as_deref().or(ladder.opponent);
    let opponent = other_mind(&files, side, opponent, options.preset.as_deref().or(ladder.preset))?;
    search_by_score(measurer, &files, contest, rungs, opponent)
}

/// It sees no reflex, not even to count its words.
fn standard_search(measurer: &Measurer, files: &Files, contest: Contest) -> Outcome<Search> {
    let models = files.brains(&["classic", "veteran"])?;
    head_to_head(measurer, files, contest, models)
}

fn league_search(measurer: &Measurer, files: &Files) -> Outcome<Search> {
    let mut models = measurer.league_rungs(files)?;
    // The lowest rung is a reflex.
    if models.len() > 1 {
        models.remove(0);
    }
    let search = head_to_head(measurer, files, measurer.league(files)?, models)?;
    // A whole heist is too much to stumble on. So it is given the best reflexes known, and needs no warm-up.
    let founders = founders(files, "league")?;
    // A reflex that is two captures down has all but lost, and the rest of the match tells little.
    let shortcuts = vec!["captures_to_win=2".into()];
    Ok(Search { opponent: files.brain(CHAMPION)?, founders, warm_ups: Vec::new(), shortcuts, ..search })
}

/// The best reflexes that were written for the league, or for a side that is judged by its score.
pub fn founders(files: &Files, name: &str) -> Outcome<Vec<Source>> {
    files.brains_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("founders").join(name))
}

/// It warms up against `idle` and then against the first of the models, and has to beat the last.
fn head_to_head(
    measurer: &Measurer,
    files: &Files,
    contest: Contest,
    models: Vec<Source>,
) -> Outcome<Search> {
    let warm_ups = vec![
        WarmUp { opponent: files.brain("idle")?, seconds: 45.0 },
        WarmUp { opponent: models[0].clone(), seconds: 90.0 },
    ];
    Ok(Search {
        contest,
        opponent: models[models.len() - 1].clone(),
        founders: Vec::new(),
        warm_ups,
        models,
        matches: measurer.options.budget.unwrap_or(MATCHES),
        shortcuts: Vec::new(),
        stops_early: false,
        seed: measurer.options.search_seed,
        tell,
    })
}

fn search_and_duel(measurer: &mut Measurer, search: &Search, target: Target) -> Outcome {
    let found = search.run()?;
    measurer.report.add_found(&found);
    measurer.measure(&search.contest, &found.brain, &search.opponent, target)
}

/// A game of one side has no other mind.
fn search_by_score(
    measurer: &mut Measurer,
    files: &Files,
    contest: Contest,
    rungs: Vec<Source>,
    opponent: Option<Source>,
) -> Outcome {
    let info = &contest.game.info;
    let side = contest.scored_side.unwrap_or_default();
    let mut heading = format!("No reflex tops the ladder of the {}", info.sides[side].name);
    if let Some(opponent) = &opponent {
        heading += &format!(", against {}", opponent.name());
    }
    measurer.report.begin_part(&format!("{heading} ({})", info.score_meanings[side]));
    let top = rungs[rungs.len() - 1].clone();
    let opponent = opponent.unwrap_or_else(|| top.clone());
    let founders = founders(files, info.sides[side].name)?;
    let search = Search {
        contest,
        founders,
        warm_ups: Vec::new(),
        opponent,
        models: rungs,
        matches: measurer.options.budget.unwrap_or(MATCHES_BY_SCORE),
        shortcuts: Vec::new(),
        stops_early: false,
        seed: measurer.options.search_seed,
        tell,
    };
    let found = search.run()?;
    measurer.report.add_found(&found);
    let fixtures = measurer.fixtures(&search.contest);
    let mut scores = Vec::new();
    for mind in [&found.brain, &top] {
        let played = search.contest.play_all(mind, &search.opponent, &fixtures)?;
        let own: Vec<_> = played.iter().map(|played| played.own.score).collect();
        measurer.report.add_scores(mind.name(), &own, None, forfeits(&played));
        scores.push(own);
    }
    let leads: Vec<_> = scores[1].iter().zip(&scores[0]).map(|(top, reflex)| top - reflex).collect();
    let name = format!("the lead of {}", top.name());
    measurer.report.add_scores(&name, &leads, Some(Target::SurelyAhead), String::new());
    Ok(())
}

fn forfeits(played: &[Played]) -> String {
    match played.iter().filter(|played| played.own.has_forfeited || played.other.has_forfeited).count() {
        0 => String::new(),
        count => format!("{count} matches ended in a forfeit"),
    }
}

/// The mind of the side that is not judged, if there is such a side.
fn other_mind(
    files: &Files,
    side: usize,
    name: Option<&str>,
    preset: Option<&str>,
) -> Outcome<Option<Source>> {
    let info = &files.game.info;
    if name.is_some() && info.sides.len() == 1 {
        return Err(InputError::new(format!(
            "`{}` has only one side, so nobody is played against",
            info.name
        )));
    }
    let other = (0..info.sides.len()).find(|&other| other != side);
    name.or_else(|| info.default_mind(other?, preset)).map(|name| files.brain(name)).transpose()
}

fn side_named(info: &GameInfo, name: &str) -> Outcome<usize> {
    let names = || info.sides.iter().map(|side| side.name);
    names().position(|other| other == name).ok_or_else(|| InputError::unknown("side", name, names()))
}

fn tell(news: &str) {
    eprintln!("  {news}");
}
