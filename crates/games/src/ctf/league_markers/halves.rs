//! The spots in each side's half where a stand or a plate could go, and which of them are as good as each other.

use glam::Vec2;
use hivestate_level::{Level, LevelError};
use hivestate_nav::{NavMesh, Point};
use hivestate_sim::Map;

use super::map_of;
use crate::ctf::CtfSettings;
use crate::ctf::markers::first_of_each_side;
use crate::distance;

/// Spots are tried on a grid that reaches this far from the base, in each direction.
const EXTENT: f32 = 30.0;
/// The steps from the base to the edge of that grid. The finer one is for a small or a cramped map.
const STEPS: [i32; 2] = [15, 30];
const ENOUGH_SPOTS: usize = 60;
/// A spot is nearer to its own base than to the other by at least this walk.
const HOME_ADVANTAGE: f32 = 4.0;
/// A spot is at least this far outside the other side's base.
const FROM_ENEMY_BASE: f32 = 4.0;
/// About how far the league's fighters see. It is not the setting, so that changing that moves no stand.
pub(super) const SIGHT: f32 = 14.0;
/// Walks that differ by less than this are the same but for rounding.
const ROUNDING: f32 = 0.05;
/// If this share of the spots have twins, the level counts as symmetric.
const SYMMETRIC_SHARE: f32 = 0.95;
/// On any other level, each of red's spots is paired with this many of blue's.
const COUNTERPARTS: usize = 6;

pub(super) struct Halves {
    pub map: Map,
    /// The walk from one base to the other.
    pub length: f32,
    /// By team.
    pub sides: [Half; 2],
    /// The spots that could be given out together: one of red's and one of blue's, by their places in `spots`.
    pub pairs: Vec<[usize; 2]>,
}

pub(super) struct Half {
    pub base: Point,
    pub spots: Vec<Spot>,
}

pub(super) struct Spot {
    pub at: Point,
    /// Its row and column, counted from the base. Blue's grid is turned half way round, so twins have the same.
    node: [i32; 2],
    pub from_own_base: f32,
    pub to_enemy_base: f32,
    /// A sample of the half's spots from which this one is seen, by their places in `spots`.
    pub seen_from: Vec<usize>,
}

impl Spot {
    /// By how much its walks differ from those of a spot in the other half.
    pub fn mismatch(&self, other: &Self) -> f32 {
        (self.from_own_base - other.from_own_base).abs() + (self.to_enemy_base - other.to_enemy_base).abs()
    }
}

impl Halves {
    /// There are none unless each side has a base, with a way from one to the other.
    pub fn survey(settings: &CtfSettings, level: &Level, mesh: &NavMesh) -> Result<Option<Self>, LevelError> {
        let [Some(red), Some(blue)] = first_of_each_side(level, "base") else { return Ok(None) };
        let map = map_of(level, mesh)?;
        let Some(length) = map.walk(red, blue) else { return Ok(None) };

        let extent = EXTENT.max(length / 2.0);
        let mut sides = [red, blue].map(|base| Half { base, spots: Vec::new() });
        for steps in STEPS {
            let grid = Grid { settings, mesh, map: &map, steps };
            let step = extent / steps as f32;
            sides[0].spots = grid.spots(red, blue, step);
            sides[1].spots = grid.spots(blue, red, -step);
            if sides.iter().all(|half| half.spots.len() >= ENOUGH_SPOTS) {
                break;
            }
        }
        for half in &mut sides {
            half.look_around(&map);
        }
        let pairs = twins(&sides).unwrap_or_else(|| counterparts(&sides));
        Ok(Some(Self { map, length, sides, pairs }))
    }
}

struct Grid<'a> {
    settings: &'a CtfSettings,
    mesh: &'a NavMesh,
    map: &'a Map,
    steps: i32,
}

impl Grid<'_> {
    /// They are in the order of their nodes.
    fn spots(&self, base: Point, enemy_base: Point, step: f32) -> Vec<Spot> {
        let mut spots = Vec::new();
        for row in -self.steps..=self.steps {
            for column in -self.steps..=self.steps {
                let at = Point::from(Vec2::from(base) + Vec2::new(column as f32, row as f32) * step);
                if distance(at, enemy_base) > self.settings.base_radius + FROM_ENEMY_BASE
                    && self.mesh.contains(at)
                    && let Some(to_enemy_base) = self.map.walk(at, enemy_base)
                    && to_enemy_base >= distance(base, at) + HOME_ADVANTAGE
                    && let Some(from_own_base) = self.map.walk(base, at)
                    && to_enemy_base >= from_own_base + HOME_ADVANTAGE
                {
                    let node = [row, column];
                    spots.push(Spot { at, node, from_own_base, to_enemy_base, seen_from: Vec::new() });
                }
            }
        }
        spots
    }
}

impl Half {
    /// Only a quarter of the spots serve as viewpoints, which is enough to tell a nook from open ground.
    fn look_around(&mut self, map: &Map) {
        for viewpoint in 0..self.spots.len() {
            let Spot { at: eye, node, .. } = self.spots[viewpoint];
            if node.iter().any(|count| count % 2 != 0) {
                continue;
            }
            for spot in &mut self.spots {
                if distance(eye, spot.at) <= SIGHT && map.clear(eye, spot.at) {
                    spot.seen_from.push(viewpoint);
                }
            }
        }
    }
}

/// Each spot with its twin, if the level is symmetric.
fn twins([red, blue]: &[Half; 2]) -> Option<Vec<[usize; 2]>> {
    let mut pairs = Vec::new();
    for (index, spot) in red.spots.iter().enumerate() {
        if let Ok(twin) = blue.spots.binary_search_by_key(&spot.node, |other| other.node)
            && spot.mismatch(&blue.spots[twin]) < ROUNDING
        {
            pairs.push([index, twin]);
        }
    }
    let most_spots = red.spots.len().max(blue.spots.len());
    if pairs.len() as f32 >= SYMMETRIC_SHARE * most_spots as f32 { Some(pairs) } else { None }
}

/// Each of red's spots with those of blue's whose walks are most like its own.
fn counterparts([red, blue]: &[Half; 2]) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    for (index, spot) in red.spots.iter().enumerate() {
        let mismatches: Vec<f32> = blue.spots.iter().map(|other| spot.mismatch(other)).collect();
        let mut others: Vec<usize> = (0..blue.spots.len()).collect();
        others.sort_by(|&one, &other| mismatches[one].total_cmp(&mismatches[other]));
        for other in others.into_iter().take(COUNTERPARTS) {
            pairs.push([index, other]);
        }
    }
    pairs
}
