//! What a line of input asks for.

use hivestate_level::Level;
use hivestate_nav::Point;

/// An error names at most so many of the level's doors.
const MOST_NAMED: usize = 40;

pub(super) enum Request {
    /// Its ends are in cells.
    Path { start: Point, goal: Point },
    /// `door` counts among the level's doors.
    SetOpen { door: usize, is_open: bool },
}

pub(super) fn read(line: &str, level: &Level) -> Result<Request, String> {
    let (verb, rest) = line.split_once(is_separator).unwrap_or((line, ""));
    if verb == "open" || verb == "close" {
        return Ok(Request::SetOpen { door: find_door(verb, rest.trim(), level)?, is_open: verb == "open" });
    }
    read_ends(line).map_err(|cause| {
        if level.doors.is_empty() {
            return cause;
        }
        format!("{cause}: a line is `sx sy gx gy`, `open NAME` or `close NAME`")
    })
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

fn read_ends(line: &str) -> Result<Request, String> {
    let mut numbers = Vec::new();
    for word in line.split(is_separator).filter(|word| !word.is_empty()) {
        match word.parse::<f32>() {
            Ok(number) if number.is_finite() => numbers.push(number),
            _ => return Err(format!("`{word}` is not a finite number")),
        }
    }
    let [start_x, start_y, goal_x, goal_y] = numbers[..] else {
        return Err(format!("expected four numbers, `sx sy gx gy`, and found {}", numbers.len()));
    };
    Ok(Request::Path { start: [start_x, start_y], goal: [goal_x, goal_y] })
}

fn find_door(verb: &str, name: &str, level: &Level) -> Result<usize, String> {
    let called = |name: &str| level.doors.iter().position(|door| door.name == name);
    // Messages show a name in quotes, and a spreadsheet pads a short row with commas.
    let bare_name = name.trim_matches(is_separator).trim_matches('"');
    if let Some(door) = called(name).or_else(|| called(bare_name)) {
        return Ok(door);
    }
    let mistake = if name.is_empty() {
        format!("`{verb}` needs the name of a door")
    } else {
        format!("there is no door {name:?}")
    };
    Err(format!("{mistake}: {}", doors_that_exist(level)))
}

fn doors_that_exist(level: &Level) -> String {
    if level.doors.is_empty() {
        return "the level has no doors, and `hivestate level` says what was read from it".into();
    }
    let mut names: Vec<_> =
        level.doors.iter().take(MOST_NAMED).map(|door| format!("{:?}", door.name)).collect();
    if level.doors.len() > MOST_NAMED {
        names.push(format!("and {} more", level.doors.len() - MOST_NAMED));
    }
    format!("the level has {}", names.join(", "))
}
