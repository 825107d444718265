//! The standings and the matches as CSV.

use std::io::{self, Write};

use super::{FinishedMatch, MeanScore, Standing, Table, Tournament};
use crate::Authorship;
use crate::files::Sheet;
use crate::match_result::MatchResult;

pub(super) fn standings(tournament: &Tournament, table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out)?;
    let headings = match &table.scoring {
        Some(scoring) => {
            vec![format!("mean_{}_score", scoring.side), "lead".into(), "lead_low".into(), "lead_high".into()]
        }
        None => vec!["rating".into(), "low".into(), "high".into()],
    };
    // In a plain folder with nothing to choose, these columns would only repeat the names.
    let has_students =
        table.authorships().any(|(_, authorship)| tournament.is_identified || authorship.choice.is_some());
    let width = if has_students { Authorship::HEADINGS.len() } else { 0 };
    let whose =
        |authorship: &Option<Authorship>| authorship.clone().unwrap_or_default().cells()[..width].to_vec();
    let counts = ["wins", "losses", "draws", "forfeits"];
    sheet.add_row(("rank", "name", &headings, counts, "error", &Authorship::HEADINGS[..width]))?;
    for standing in &table.standings {
        let counts = [standing.wins, standing.losses, standing.draws, standing.forfeits];
        sheet.add_row((
            standing.rank,
            Sheet::text(&standing.name),
            figures(standing),
            counts,
            "",
            whose(&standing.authorship),
        ))?;
    }
    let no_figures = vec![""; headings.len()];
    for absentee in &table.absent {
        let cause = absentee.error.lines().next().unwrap_or_default();
        sheet.add_row((
            "",
            Sheet::text(&absentee.name),
            &no_figures,
            [""; 4],
            Sheet::text(cause),
            whose(&absentee.authorship),
        ))?;
    }
    sheet.finish()
}

fn figures(standing: &Standing) -> Vec<Option<f64>> {
    let Some(MeanScore { score, lead, lead_interval }) = standing.by_score else {
        let [low, high] = standing.interval;
        return vec![Some(standing.rating), Some(low), Some(high)];
    };
    let low = lead_interval.map(|[low, _]| low);
    let high = lead_interval.map(|[_, high]| high);
    [score, lead, low, high].iter().map(|figure| figure.map(to_hundredths)).collect()
}

fn to_hundredths(figure: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (figure * 100.0).round() / 100.0 + 0.0
}

pub(super) fn matches(tournament: &Tournament, table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out)?;
    match tournament.series.side {
        Some(side) => add_matches_by_score(tournament, table, side, &mut sheet)?,
        None => add_meetings(tournament, &mut sheet)?,
    }
    sheet.finish()
}

fn add_meetings(tournament: &Tournament, sheet: &mut Sheet) -> io::Result<()> {
    let sides = [tournament.game.info.sides[0].name, tournament.game.info.sides[1].name];
    let score_headings = sides.map(|side| format!("{side}_score"));
    sheet.add_row(("match", sides, "level", "seed", score_headings, "winner", "ticks", "forfeit"))?;
    for finished in tournament.pairs().flat_map(|pair| tournament.results(pair)) {
        let FinishedMatch { fixture, number, result } = finished.map_err(io::Error::other)?;
        let names = fixture.entries.map(|entry| Sheet::text(&tournament.entrants[entry].name));
        let level = Sheet::text(tournament.level_name(fixture));
        let seed = tournament.key(fixture).seed;
        let scores = result.scores.map(|score| score.to_string());
        let winner = result.winner.map(|side| &names[side]);
        sheet.add_row((number, &names, level, seed, scores, winner, result.ticks, faults(&result)))?;
    }
    Ok(())
}

fn add_matches_by_score(
    tournament: &Tournament,
    table: &Table,
    side: usize,
    sheet: &mut Sheet,
) -> io::Result<()> {
    let sides: Vec<_> = tournament.game.info.sides.iter().map(|side| side.name).collect();
    sheet.add_row((
        "match",
        &sides,
        "level",
        "seed",
        format!("{}_score", sides[side]),
        "ticks",
        "forfeit",
    ))?;
    let mut names: Vec<_> =
        tournament.series.setup.brains.iter().map(|mind| Sheet::text(mind.name())).collect();
    for finished in tournament.pairs().flat_map(|pair| tournament.results(pair)) {
        let finished = finished.map_err(io::Error::other)?;
        let score = table.counting.score(&finished).map(to_hundredths);
        let FinishedMatch { fixture, number, result } = finished;
        names[side] = Sheet::text(&tournament.entrants[fixture.entries[0]].name);
        let level = Sheet::text(tournament.level_name(fixture));
        let seed = tournament.key(fixture).seed;
        sheet.add_row((number, &names, level, seed, score, result.ticks, faults(&result)))?;
    }
    Ok(())
}

fn faults(result: &MatchResult) -> String {
    let faults: Vec<_> =
        result.forfeits.iter().map(|forfeit| format!("{}: {}", forfeit.side, forfeit.reason)).collect();
    faults.join("; ")
}
