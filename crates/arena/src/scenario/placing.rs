//! The entries of a scenario's `place`, such as `place.a = { name = "red 1", hp = 30 }`.

use hivestate_sim::{GameEntry, InputError, Placement};
use toml::{Table, Value};

use super::WrittenPlacement;
use super::expectation::Landmarks;
use super::file::{MOST_ENTRIES, Reader};
use super::grid::Grid;

impl Reader<'_> {
    /// What is placed, in file order, and where each entry of `place` is.
    pub(super) fn placements(
        &self,
        game: &GameEntry,
        mut grid: Option<&mut Grid>,
    ) -> Result<(Vec<WrittenPlacement>, Landmarks), InputError> {
        let inherited = self.shared.place.iter().filter(|(key, _)| !self.own.place.contains_key(*key));
        let mut entries: Vec<_> = inherited.chain(&self.own.place).collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut placements = Vec::new();
        let mut landmarks = Landmarks::new();
        for (key, fields) in entries {
            let fail = |cause: String| self.error(key.span(), &cause);
            check_power(fields, game).map_err(fail)?;
            let spots = spots(key.get_ref(), fields, grid.as_deref_mut()).map_err(fail)?;
            landmarks.insert(key.get_ref().clone(), spots[0]);
            for placement in placements_at(&spots, fields).map_err(fail)? {
                // A name such as `red 1` is of one thing, where `flower` is of a kind.
                let is_the_same = |earlier: &WrittenPlacement| earlier.placement.name == placement.name;
                if placement.name.contains(' ') && placements.iter().any(is_the_same) {
                    return Err(fail(format!("`{}` is placed twice", placement.name)));
                }
                placements.push(WrittenPlacement {
                    placement,
                    line: self.line(key.span().start),
                    is_start: false,
                });
            }
            if placements.len() > MOST_ENTRIES {
                return Err(fail(format!("a scenario may place {MOST_ENTRIES} things")));
            }
        }
        Ok((placements, landmarks))
    }
}

/// A game is told that true is 1, so where a power lasts for a time, it would silently last for one second.
fn check_power(fields: &Table, game: &GameEntry) -> Result<(), String> {
    let has_timed_power = || game.settings().iter().any(|setting| setting.name == "power_up_seconds");
    if fields.get("powered") == Some(&Value::Boolean(true)) && has_timed_power() {
        return Err("`powered` is a number of seconds, as in `powered = 10`".into());
    }
    Ok(())
}

/// Where the entry is: at its `at`, or else wherever its letter is in the grid. There is at least one spot.
fn spots(key: &str, fields: &Table, grid: Option<&mut Grid>) -> Result<Vec<[f32; 2]>, String> {
    if let Some(at) = fields.get("at") {
        let spot = at.clone().try_into().map_err(|_| "`at` must be a point, as in [3, 4.5]")?;
        return Ok(vec![spot]);
    }
    let spots = match grid {
        Some(grid) => grid.take(key, fields.is_empty()),
        None => Vec::new(),
    };
    if spots.is_empty() {
        return Err("this must be a letter in the grid, or have a place, as in `at = [3, 4]`".into());
    }
    Ok(spots)
}

/// What the entry puts at those spots. One that only names a place puts nothing.
fn placements_at(spots: &[[f32; 2]], fields: &Table) -> Result<Vec<Placement>, String> {
    let details = details(fields)?;
    let name = match fields.get("name") {
        Some(Value::String(name)) => name.to_lowercase(),
        None if details.is_empty() => return Ok(Vec::new()),
        _ => return Err("say what is placed here, as in `name = \"red 1\"`".into()),
    };
    Ok(spots.iter().map(|&at| Placement { name: name.clone(), at, details: details.clone() }).collect())
}

fn details(fields: &Table) -> Result<Vec<(String, f32)>, String> {
    let mut details = Vec::new();
    for (name, value) in fields {
        if name == "name" || name == "at" {
            continue;
        }
        let number = match value {
            Value::Boolean(is_true) => f32::from(*is_true),
            _ => value.clone().try_into().map_err(|_| format!("`{name}` must be a number, true or false"))?,
        };
        details.push((name.clone(), number));
    }
    Ok(details)
}
