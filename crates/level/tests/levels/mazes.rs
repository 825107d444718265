//! Every connected maze gets markers that both games can be played with.

use std::path::Path;

use hivestate_level::{ImportOptions, Level, Reading, import};
use hivestate_nav::{NavMesh, Pathfinder};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

fn below(dice: &mut Pcg32, end: usize) -> usize {
    dice.next_u32() as usize % end
}

/// A Pacman maze of corridors one cell wide. Some have loops, and half have a start in a corner.
fn maze([width, height]: [usize; 2], dice: &mut Pcg32) -> String {
    let mut rows = vec![vec!['%'; width]; height];
    let has_loops = below(dice, 3) == 0;
    let mut trail = vec![[1_usize, 1_usize]];
    rows[1][1] = if below(dice, 2) == 0 { 'P' } else { ' ' };
    while let Some(&[x, y]) = trail.last() {
        let mut ways = vec![[x + 2, y], [x, y + 2], [x.saturating_sub(2), y], [x, y.saturating_sub(2)]];
        ways.retain(|&[x, y]| (1..width - 1).contains(&x) && (1..height - 1).contains(&y));
        ways.retain(|&[x, y]| rows[y][x] == '%' || has_loops && below(dice, 12) == 0);
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let [next_x, next_y] = ways[below(dice, ways.len())];
        rows[y.midpoint(next_y)][x.midpoint(next_x)] = ' ';
        if rows[next_y][next_x] == '%' {
            rows[next_y][next_x] = ' ';
            trail.push([next_x, next_y]);
        }
    }
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}

fn check(maze: &str, scale: f32, reading: Reading) -> Result<(), String> {
    let mut options = ImportOptions::default();
    options.scale = Some(scale);
    let text = import(Path::new("a.lay"), maze, &options, &|_| unreachable!()).unwrap().unwrap().text;
    let mut level = Level::parse_as(&text, 0, reading).unwrap();
    let mesh = NavMesh::new(&level.walkable(), 0.4).unwrap();
    level.furnish_for_teams(&mesh, 8.0).map_err(|error| error.message)?;
    level.furnish_for_a_chase(&mesh).map_err(|error| error.message)?;

    let counts = ["base", "spawn", "kit", "power_up", "professor", "student"]
        .map(|kind| level.markers_of(kind).count());
    if counts != [2, 6, 4, 2, 1, 3] {
        return Err(format!("the counts are {counts:?}"));
    }
    let mut finder = Pathfinder::default();
    let (teams, chase): (Vec<_>, Vec<_>) =
        level.markers.iter().partition(|marker| !["professor", "student"].contains(&&*marker.kind));
    for markers in [teams, chase] {
        for (index, one) in markers.iter().enumerate() {
            for other in &markers[..index] {
                let path = finder.find(&mesh, one.at, other.at).unwrap();
                let least = if one.kind == "base" && other.kind == "base" { 8.0 } else { 1.0 };
                if !path.is_complete() || path.length() < least {
                    return Err(format!("{one:?} is {} from {other:?}", path.length()));
                }
            }
        }
    }
    Ok(())
}

#[test]
fn every_connected_maze_gets_a_playable_set_of_markers() {
    let mut dice = Pcg32::new(22, 0);
    for width in (13..=75).chain([97, 101, 145]) {
        let height = if width % 3 == 0 { width } else { 13 + below(&mut dice, 40) };
        let scale = if width % 2 == 1 { 2.0 } else { [1.0, 1.5, 2.0, 3.0, 8.0, 40.0][below(&mut dice, 6)] };
        let maze = maze([width, height], &mut dice);
        assert_eq!(check(&maze, scale, Reading::default()), Ok(()), "at a scale of {scale}:\n{maze}");
    }
}

#[test]
fn the_first_reading_still_furnishes_as_it_did() {
    assert!(check(&maze([37, 37], &mut Pcg32::new(22, 0)), 2.0, Reading::First).is_err());
}
