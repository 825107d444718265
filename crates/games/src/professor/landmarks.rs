//! The places that are worth searching: a few from which, between them, a student sees most of the campus.

use std::sync::{Arc, OnceLock};

use hivestate_nav::{NavMesh, Pathfinder, Point};

use crate::distance;
use crate::ways::Ways;

/// As many as a brain's variable can hold, so that it can tick each one off.
const MOST_LANDMARKS: usize = 32;
/// This many points stand for the whole floor.
const SAMPLES: usize = 512;
/// Multiples of these, less their whole parts, fill a cube evenly. They are the R3 sequence of Martin Roberts.
const EVEN_STEPS: [f64; 3] = [0.819_172_513_4, 0.671_043_606_7, 0.549_700_477_9];

#[derive(Debug)]
pub(super) struct Landmarks {
    ways: Arc<Ways>,
    transparent: Arc<NavMesh>,
    /// A student can get to every landmark from here.
    door: Point,
    sight: f32,
    /// They are chosen when first read, so a match that never reads them does not wait for that.
    places: OnceLock<Vec<Point>>,
}

impl Landmarks {
    pub fn new(ways: Arc<Ways>, transparent: Arc<NavMesh>, door: Point, sight: f32) -> Self {
        Self { ways, transparent, door, sight, places: OnceLock::new() }
    }

    pub fn places(&self) -> &[Point] {
        self.places.get_or_init(|| self.choose())
    }

    /// Each is the sample that sees the most of what the earlier ones do not.
    fn choose(&self) -> Vec<Point> {
        let samples = self.samples();
        let views: Vec<_> = samples.iter().map(|&from| self.seen_from(from, &samples)).collect();
        let mut is_seen = vec![false; samples.len()];
        let mut chosen = Vec::new();
        while chosen.len() < MOST_LANDMARKS && is_seen.contains(&false) {
            let gain = |&sample: &usize| views[sample].iter().filter(|&&other| !is_seen[other]).count();
            let Some(best) = (0..samples.len()).max_by_key(gain) else { break };
            for &other in &views[best] {
                is_seen[other] = true;
            }
            chosen.push(samples[best]);
        }
        chosen
    }

    fn samples(&self) -> Vec<Point> {
        let mut finder = Pathfinder::default();
        let sample = |number: usize| {
            let draws = EVEN_STEPS.map(|step| (0.5 + step * number as f64).fract() as f32);
            self.ways.anywhere(&mut finder, self.door, draws)
        };
        (0..SAMPLES).filter_map(sample).collect()
    }

    /// The positions of the samples in view, its own among them.
    fn seen_from(&self, from: Point, samples: &[Point]) -> Vec<usize> {
        let is_clear = self.transparent.clear_from(from);
        let sees = |to: Point| to == from || distance(from, to) <= self.sight && is_clear(to);
        (0..samples.len()).filter(|&index| sees(samples[index])).collect()
    }
}
