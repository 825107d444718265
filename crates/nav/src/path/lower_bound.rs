//! The least that a way can cost where links, such as teleporters, may be quicker than a straight line.
//!
//! It is the cost in a world with no walls or storeys. The few greatest shortcuts are in that world too. The rest are
//! made up for by making all walking there as cheap as the best of them.

use glam::DVec2;
use smallvec::SmallVec;

use crate::world::{Passage, Passages, Traveller};

/// Each shortcut that is kept costs time for every vertex of the search.
const MOST_KEPT: usize = 16;
/// A passage with more [thrift](Passage::thrift) than this saves too little to be worth keeping.
const WORTH_KEEPING: f64 = 0.95;

/// For the ways between one end of a journey and any point.
pub(super) struct LowerBound {
    /// That end, and the far end of each shortcut, with the least that it costs to get there.
    sources: SmallVec<[(DVec2, f64); MOST_KEPT + 1]>,
    /// The cost of walking one unit.
    thrift: f64,
}

struct Shortcut {
    near: DVec2,
    far: DVec2,
    cost: f64,
    /// The least that it costs to get to its far end, as far as is known.
    least: f64,
}

impl LowerBound {
    /// `ends_of` gives a passage's two ends, starting with the one that lies towards this end of the journey.
    pub fn new(
        end: DVec2,
        passages: &Passages,
        traveller: Traveller,
        ends_of: impl Fn(&Passage) -> [DVec2; 2],
    ) -> Self {
        let mut thrift = 1.0;
        let mut shortcuts = SmallVec::<[Shortcut; MOST_KEPT]>::new();
        for passage in passages.by_thrift().filter(|passage| traveller.meets(passage.needs)) {
            if shortcuts.len() == MOST_KEPT || passage.thrift > WORTH_KEEPING {
                thrift = passage.thrift;
                break;
            }
            let [near, far] = ends_of(passage);
            shortcuts.push(Shortcut { near, far, cost: passage.cost(), least: f64::INFINITY });
        }

        // This is Dijkstra's algorithm, in which each place is a straight walk from every other.
        let mut sources = SmallVec::new();
        let mut next = Some((end, 0.0));
        while let Some((place, least)) = next {
            sources.push((place, least));
            for shortcut in &mut shortcuts {
                shortcut.least =
                    shortcut.least.min(least + thrift * place.distance(shortcut.near) + shortcut.cost);
            }
            let cheapest = (0..shortcuts.len())
                .min_by(|&one, &other| shortcuts[one].least.total_cmp(&shortcuts[other].least));
            next = cheapest
                .map(|index| shortcuts.swap_remove(index))
                .map(|shortcut| (shortcut.far, shortcut.least));
        }
        Self { sources, thrift }
    }

    #[inline]
    pub fn to(&self, point: DVec2) -> f64 {
        let costs = self.sources.iter().map(|&(source, least)| least + self.thrift * source.distance(point));
        costs.fold(f64::INFINITY, f64::min)
    }
}
