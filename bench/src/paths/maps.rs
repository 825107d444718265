//! Grid maps: those in a folder, or else a cave, a city, a maze and noise.

use std::fs;
use std::path::Path;

use hivestate_level::{ImportOptions, Level, import};
use hivestate_sim::Dice;

use crate::Outcome;

const SIDE: usize = 256;

pub struct Map {
    pub name: String,
    pub level: Level,
    /// Whether it counts towards the figures. Noise, and a map under 256 by 256, is only reported.
    pub counts: bool,
}

type Grid = Vec<[bool; SIDE]>;

pub fn all(folder: Option<&Path>) -> Outcome<Vec<Map>> {
    let Some(folder) = folder else {
        let makers = [
            ("cave", cave as fn(&mut Dice) -> Grid),
            ("city", city),
            ("maze", maze),
            ("random", |dice| noise(dice, 0.2)),
        ];
        return makers
            .into_iter()
            .map(|(name, make)| read(name, &drawn(&make(&mut Dice::new(1, name, 0)))))
            .collect();
    };
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "map"));
    files.sort();
    let mut maps = Vec::new();
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        maps.push(read(&name, &fs::read_to_string(&file)?)?);
    }
    Ok(maps)
}

/// Berlin if the folder has it, or else the generated city.
pub fn one_city(folder: Option<&Path>) -> Outcome<Map> {
    const BERLIN: &str = "Berlin_0_256";
    match folder.map(|folder| folder.join(BERLIN).with_extension("map")).filter(|file| file.exists()) {
        Some(file) => read(BERLIN, &fs::read_to_string(file)?),
        None => read("city", &drawn(&city(&mut Dice::new(1, "city", 0)))),
    }
}

fn read(name: &str, text: &str) -> Outcome<Map> {
    let mut options = ImportOptions::default();
    options.scale = Some(1.0);
    let converted =
        import(Path::new("a.map"), text, &options, &|_| Err(String::new()))?.ok_or("not a map")?;
    let level = Level::parse(&converted.text)?;
    let counts = level.bounds()[1].iter().all(|&side| side >= SIDE as f32) && !name.starts_with("random");
    Ok(Map { name: name.into(), level, counts })
}

fn drawn(grid: &Grid) -> String {
    let rows =
        grid.iter().flat_map(|row| row.iter().map(|&is_wall| if is_wall { '@' } else { '.' }).chain(['\n']));
    format!("height {SIDE}\nwidth {SIDE}\nmap\n{}", rows.collect::<String>())
}

fn noise(dice: &mut Dice, share: f32) -> Grid {
    (0..SIDE).map(|_| std::array::from_fn(|_| dice.chance(share))).collect()
}

/// Noise, smoothed by a vote among each cell's neighbours.
fn cave(dice: &mut Dice) -> Grid {
    let near = |at: usize| at.saturating_sub(3)..(at + 4).min(SIDE);
    let mut grid = noise(dice, 0.485);
    for _ in 0..5 {
        let walls_near = |x, y| {
            let cells = grid[near(y)].iter().flat_map(|row| &row[near(x)]);
            cells.filter(|&&is_wall| is_wall).count()
        };
        grid = (0..SIDE).map(|y| std::array::from_fn(|x| walls_near(x, y) > 24)).collect();
    }
    grid
}

/// Blocks at a slant, whose walls are therefore stairs.
fn city(dice: &mut Dice) -> Grid {
    let streets: Vec<_> = (0..400).map(|_| [dice.between(0.15, 0.6), dice.between(0.15, 0.6)]).collect();
    let is_built = |x: usize, y: usize| {
        let along = (0.94 * x as f32 + 0.34 * y as f32 + 90.0) / 24.0;
        let across = (-0.34 * x as f32 + 0.94 * y as f32 + 90.0) / 24.0;
        let [wide, deep] = streets[along as usize * 20 + across as usize];
        along.fract() > wide && across.fract() > deep
    };
    (0..SIDE).map(|y| std::array::from_fn(|x| is_built(x, y))).collect()
}

/// With corridors seven cells wide.
fn maze(dice: &mut Dice) -> Grid {
    const ROOMS: usize = SIDE / 8;
    let mut grid = vec![[true; SIDE]; SIDE];
    let mut trail = vec![[0_usize; 2]];
    while let Some(&[x, y]) = trail.last() {
        let mut doors = vec![[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]];
        doors.retain(|&[x, y]| x < ROOMS && y < ROOMS && grid[8 * y][8 * x]);
        let Some(&next) = doors.get(dice.below(doors.len() as u32) as usize) else {
            trail.pop();
            continue;
        };
        let span = |one: usize, other: usize| 8 * one.min(other)..8 * one.max(other) + 7;
        for row in &mut grid[span(y, next[1])] {
            row[span(x, next[0])].fill(false);
        }
        trail.push(next);
    }
    grid
}
