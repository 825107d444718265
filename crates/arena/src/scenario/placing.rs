//! One entry of a scenario's `place`, such as `place.a = { name = "red 1", hp = 30 }`.

use hivestate_sim::Placement;
use toml::{Table, Value};

use super::grid::Grid;

/// Where the entry is: at its `at`, or else wherever its letter is in the grid. There is at least one spot.
pub(super) fn spots(key: &str, fields: &Table, grid: Option<&mut Grid>) -> Result<Vec<[f32; 2]>, String> {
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
pub(super) fn placements(fields: &Table, spots: &[[f32; 2]]) -> Result<Vec<Placement>, String> {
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
