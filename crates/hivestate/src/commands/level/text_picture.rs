//! A level drawn in text.

use std::collections::BTreeMap;

use hivestate_level::{Door, Level, Link, Marker};
use hivestate_nav::{Floor, NavMesh, Point, Polygon};

/// A larger level has several cells to a character.
const MOST_CHARACTERS: f32 = 110.0;
/// For a landmark, and for a marker for which no letter is left.
const NO_LETTER: char = '?';
const FLOOR: char = '.';
const WALL: char = '#';
const GAP: char = '~';

/// The character that stands for each marker.
pub(super) struct Symbols<'a> {
    /// For the kinds that have no letter in a grid, each gets the first of its name that is still free.
    by_kind: BTreeMap<&'a str, char>,
}

impl<'a> Symbols<'a> {
    pub fn for_level(level: &'a Level) -> Self {
        let mut taken: Vec<char> = level.markers.iter().filter_map(Marker::standard_letter).collect();
        let mut by_kind = BTreeMap::new();
        for marker in &level.markers {
            let kind = marker.kind.as_str();
            if marker.is_landmark() || marker.standard_letter().is_some() || by_kind.contains_key(kind) {
                continue;
            }
            let is_free = |letter: &char| letter.is_ascii_alphanumeric() && !taken.contains(letter);
            let letter = kind.chars().find(is_free).unwrap_or(NO_LETTER);
            taken.push(letter);
            by_kind.insert(kind, letter);
        }
        Self { by_kind }
    }

    pub fn of(&self, marker: &Marker) -> char {
        let of_kind = self.by_kind.get(marker.kind.as_str()).copied();
        marker.standard_letter().or(of_kind).unwrap_or(NO_LETTER)
    }
}

pub(super) fn door_symbol(door: &Door) -> char {
    if door.is_open { ':' } else { '=' }
}

/// Those of its start and its end.
pub(super) fn link_symbols(link: &Link) -> [char; 2] {
    if link.is_both_ways { ['@', '@'] } else { ['(', ')'] }
}

pub(super) fn draw(level: &Level, floor: &NavMesh) -> String {
    let mut picture = Picture::of_walls(level);
    picture.fill(&level.gaps, GAP);
    picture.fill_mesh(floor, FLOOR);
    for door in &level.doors {
        picture.draw_door(door);
    }
    // Where one link ends and another starts, the start is seen.
    for end in [1, 0] {
        for link in &level.links {
            *picture.nearest([link.from, link.to][end]) = link_symbols(link)[end];
        }
    }

    let symbols = Symbols::for_level(level);
    // Of two markers in one place, the earlier is drawn last, and so is seen.
    for marker in level.markers.iter().rev() {
        let shown = picture.nearest(marker.at);
        if !marker.is_landmark() || *shown == FLOOR {
            *shown = symbols.of(marker);
        }
    }
    picture.rows.into_iter().flat_map(|line| line.into_iter().chain(['\n'])).collect()
}

struct Picture {
    rows: Vec<Vec<char>>,
    /// The lowest corner of the level, and its width and height.
    corner: Point,
    size: Point,
    /// The units to a character.
    step: f32,
}

impl Picture {
    fn of_walls(level: &Level) -> Self {
        let [[left, top], [right, bottom]] = level.bounds();
        let width = right - left;
        let height = bottom - top;
        let step = level.cell * (width.max(height) / level.cell / MOST_CHARACTERS).ceil().max(1.0);
        let characters_along = |length: f32| ((length / step - 1e-3).ceil() as usize).max(1);
        let rows = vec![vec![WALL; characters_along(width)]; characters_along(height)];
        Self { rows, corner: [left, top], size: [width, height], step }
    }

    /// The character that shows a point, or the nearest if the point is outside the level.
    fn nearest(&mut self, [x, y]: Point) -> &mut char {
        let column = (((x - self.corner[0]) / self.step) as usize).min(self.rows[0].len() - 1);
        let row = (((y - self.corner[1]) / self.step) as usize).min(self.rows.len() - 1);
        &mut self.rows[row][column]
    }

    /// Sets the characters whose middles are in these polygons, and says how many those are.
    fn fill(&mut self, polygons: &[Polygon], symbol: char) -> usize {
        let mesh = NavMesh::new(&Floor::new(polygons.to_vec(), Vec::new()), 0.0);
        mesh.map_or(0, |mesh| self.fill_mesh(&mesh, symbol))
    }

    fn fill_mesh(&mut self, mesh: &NavMesh, symbol: char) -> usize {
        let mut count = 0;
        for (row, line) in self.rows.iter_mut().enumerate() {
            for (column, shown) in line.iter_mut().enumerate() {
                let x = self.corner[0] + ((column as f32 + 0.5) * self.step).min(self.size[0]);
                let y = self.corner[1] + ((row as f32 + 0.5) * self.step).min(self.size[1]);
                if mesh.contains([x, y]) {
                    *shown = symbol;
                    count += 1;
                }
            }
        }
        count
    }

    fn draw_door(&mut self, door: &Door) {
        let symbol = door_symbol(door);
        let filled = self.fill(std::slice::from_ref(&door.shape), symbol);
        let edges = || door.shape.iter().zip(door.shape.iter().cycle().skip(1));
        let longest_edge = edges().map(|(&from, &to)| self.characters_between(from, to)).fold(0.0, f32::max);
        // A thin door passes between the middles of the characters.
        if (filled as f32) < longest_edge.floor().max(1.0) {
            for (&from, &to) in edges() {
                // Its short ends reach a little way into the next characters.
                if self.characters_between(from, to) >= longest_edge.min(0.1) {
                    self.trace(from, to, symbol);
                }
            }
        }
    }

    fn characters_between(&self, from: Point, to: Point) -> f32 {
        (to[0] - from[0]).abs().max((to[1] - from[1]).abs()) / self.step
    }

    /// Sets the floor along a line.
    fn trace(&mut self, from: Point, to: Point, symbol: char) {
        let samples = self.characters_between(from, to).ceil().min(2.0 * MOST_CHARACTERS);
        // Both sides of a thin door that lies between two characters then fall on the same one.
        let nudge = 0.05 * self.step;
        for sample in 0..samples as u32 {
            let share = (sample as f32 + 0.5) / samples;
            let point = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share + nudge);
            let is_inside =
                (0..2).all(|axis| (0.0..self.size[axis]).contains(&(point[axis] - self.corner[axis])));
            let shown = self.nearest(point);
            if is_inside && *shown == FLOOR {
                *shown = symbol;
            }
        }
    }
}
