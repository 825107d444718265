//! Each part of the report, with its targets.

use std::path::{Path, PathBuf};

use hivestate_sim::InputError;

use crate::duel::Duel;
use crate::handicaps::{self, Handicap};
use crate::measurer::{CHAMPION, Measurer, against, given_or, rules};
use crate::options::Options;
use crate::report::{Report, Target};
use crate::{Outcome, searches};

/// Two minds that play in plainly different ways from the champion, and from each other.
const STYLES: [&str; 2] = ["marauder", "fortress"];

type Part = fn(&mut Measurer) -> Outcome;

const PARTS: &[(&str, Part)] = &[
    ("rungs", rungs),
    ("ideas", ideas),
    ("styles", styles),
    ("standard", standard),
    ("tricks", tricks),
    ("control", searches::control),
    ("reflex", searches::league),
    ("ladders", searches::ladders),
];

/// Runs what the command line asks for.
pub fn run(options: &Options, report: &mut Report) -> Outcome {
    hivestate_games::find(&options.game)?;
    let mut measurer = Measurer { options, report };
    let words: Vec<&str> = options.words.iter().map(String::as_str).collect();
    match words[..] {
        ["duel", mind, opponent] => duel(&mut measurer, mind, opponent),
        ["search"] => searches::custom(&mut measurer),
        ["duel", ..] => Err(InputError::new("a duel takes two minds, as in `duel warden champion`")),
        _ => {
            for part in parts_named(&words)? {
                part(&mut measurer)?;
            }
            Ok(())
        }
    }
}

fn parts_named(words: &[&str]) -> Outcome<Vec<Part>> {
    if words.is_empty() {
        return Ok(PARTS.iter().map(|&(_, part)| part).collect());
    }
    let find = |word: &&str| match PARTS.iter().find(|(name, _)| name == word) {
        Some(&(_, part)) => Ok(part),
        None => Err(InputError::unknown("part", word, PARTS.iter().map(|&(name, _)| name))),
    };
    words.iter().map(find).collect()
}

fn rungs(measurer: &mut Measurer) -> Outcome {
    measurer.report.begin_part("The rungs are real");
    let files = measurer.files("ctf")?;
    let league = measurer.league(&files)?;
    for pair in measurer.league_rungs(&files)?.windows(2) {
        measurer.measure(&league, &pair[1], &pair[0], Target::AtLeast(0.65))?;
    }
    Ok(())
}

fn ideas(measurer: &mut Measurer) -> Outcome {
    measurer.report.begin_part("Each idea pays");
    let target = Target::AtLeast(0.7);
    let files = measurer.files("ctf")?;
    let mut league = measurer.league(&files)?;
    let champion = files.brain(CHAMPION)?;
    for handicap in [Handicap::NoMessages, Handicap::NoMemory] {
        let handicapped = handicap.apply(&champion, &mut league)?;
        measurer.measure(&league, &champion, &handicapped, target)?;
    }
    let mut closest: Option<Duel> = None;
    for one_role in handicaps::with_one_role(&champion)? {
        let duel = measurer.play(&league, &champion, &one_role)?;
        measurer.report.add_duel(&format!("  with `{}` for all", one_role.name()), &duel, None);
        if closest.as_ref().is_none_or(|closest| duel.share().mean < closest.share().mean) {
            closest = Some(duel);
        }
    }
    if let Some(duel) = closest {
        measurer.report.add_duel("champion against the best one role for all", &duel, Some(target));
    }
    Ok(())
}

fn styles(measurer: &mut Measurer) -> Outcome {
    measurer.report.begin_part("There is more than one way to play");
    let files = measurer.files("ctf")?;
    let league = measurer.league(&files)?;
    let champion = files.brain(CHAMPION)?;
    for rival in files.brains(&given_or(&measurer.options.styles, &STYLES))? {
        measurer.measure(&league, &rival, &champion, Target::AtLeast(0.3))?;
    }
    Ok(())
}

fn standard(measurer: &mut Measurer) -> Outcome {
    measurer.report.begin_part("The champion plays the standard rules well");
    let files = measurer.files("ctf")?;
    let contest = rules(&files, None)?;
    let champion = files.brain(CHAMPION)?;
    for reflex in files.brains_in(&test_folder("reflexes"))? {
        measurer.measure(&contest, &champion, &reflex, Target::AtLeast(0.65))?;
    }
    Ok(())
}

fn tricks(measurer: &mut Measurer) -> Outcome {
    measurer.report.begin_part("No trick beats the champion");
    let files = measurer.files("ctf")?;
    let league = measurer.league(&files)?;
    let champion = files.brain(CHAMPION)?;
    let folder = measurer.options.tricks.clone().unwrap_or_else(|| test_folder("tricks"));
    for trick in files.brains_in(&folder)? {
        measurer.measure(&league, &trick, &champion, Target::AtMost(0.5))?;
    }
    Ok(())
}

/// Also gives the figure for each level.
fn duel(measurer: &mut Measurer, mind: &str, opponent: &str) -> Outcome {
    if measurer.options.game != "ctf" {
        return Err(InputError::new("a duel is for `ctf`: `hivestate compare` judges minds by their scores"));
    }
    let files = measurer.files("ctf")?;
    let contest = measurer.league(&files)?;
    let mind = files.brain(mind)?;
    let opponent = files.brain(opponent)?;
    let fixtures = measurer.fixtures(&contest);
    let duel = Duel::play(&contest, &mind, &opponent, &fixtures)?;
    measurer.report.add_duel(&against(&mind, &opponent), &duel, None);
    for (position, level) in contest.levels.iter().enumerate() {
        let on_level =
            (0..fixtures.len()).filter(|&at| fixtures[at].level % contest.levels.len() == position);
        let played: Vec<_> = on_level.map(|at| duel.played[at].clone()).collect();
        if !played.is_empty() {
            measurer.report.add_duel(&format!("  on {}", level.name()), &Duel { played }, None);
        }
    }
    Ok(())
}

fn test_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("crates/games/tests").join(name)
}
