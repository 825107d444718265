//! One level with a crowd in it, and what must hold after each change.

use std::collections::BTreeMap;

use glam::Vec2;
use hivestate_nav::{Crowd, Gait, Location, Order, Pathfinder, Progress, Traveller, WalkerId, WalkerState};

use super::level::{Level, RADII, Size};
use super::route::{ROUNDING, Route, TOLERANCE, Verdict, floor_at, jump_of};
use super::shapes::Style;
use crate::floors::Dice;
use crate::reference::{Graph, Place, precise};

const WALKERS: usize = 12;
const QUERIES: usize = 3;
const SIGHT_LINES: usize = 60;
const ALL_ABILITIES: u32 = 3;

/// Something that the random levels must bring about, if the test is to mean anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    Path,
    OutOfReach,
    AroundAnObstacle,
    LongerForTheLarger,
    LongerWithoutAbilities,
    CheapLink,
    FreeLink,
    DearLink,
    LinkBackwards,
    LinkWithNeeds,
    LinkWithItsEndMoved,
    LinkOutOfUse,
    SeveralLinks,
    OtherStorey,
    SightCutByAnObstacle,
    SightGrazes,
    SightStopsWhereThingsTouch,
    WalkerUntouched,
    WalkerTurnedAside,
    WalkerGivenABetterWay,
    WalkerCaught,
    WalkerLostItsLink,
    WalkerAtLink,
}

pub type Tally = BTreeMap<Case, usize>;

#[derive(Clone, Copy, Debug)]
struct Errand {
    walker: WalkerId,
    /// Its place in [`RADII`].
    size: usize,
    abilities: u32,
    goal: Location,
}

/// A walker just before or after a change.
#[derive(Debug)]
struct Snapshot {
    state: WalkerState,
    route: Route,
    verdict: Verdict,
    is_passable: bool,
}

pub struct Trial<'a> {
    seed: u64,
    changes: usize,
    dice: Dice,
    level: Level,
    /// One for each of the [`RADII`].
    graphs: [Graph; 3],
    crowd: Crowd,
    errands: Vec<Errand>,
    finder: Pathfinder,
    tally: &'a mut Tally,
}

impl Drop for Trial<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}, change {}:\n{}", self.seed, self.changes, self.level.describe());
        }
    }
}

impl<'a> Trial<'a> {
    pub fn new(seed: u64, style: Style, size: Size, tally: &'a mut Tally) -> Self {
        let mut dice = Dice::new(seed);
        let (level, world) = Level::new(&mut dice, style, size);
        for radius in 0..RADII.len() {
            let corners = level.bare(radius, 0).corners().count();
            assert_eq!(corners > 620, size != Size::Small, "seed {seed} has {corners} corners");
        }
        let graphs = level.graphs();
        let mut crowd = Crowd::in_world(world);
        let mut errands = Vec::new();
        for index in 0..WALKERS {
            let size = 1 + index % 2;
            let abilities = dice.pick(&[0, 1, 2, ALL_ABILITIES]);
            let start = level.free_point(&mut dice, &graphs[size]);
            let traveller = Traveller::new(RADII[size]).able_to(abilities);
            let walker = crowd.add_traveller(start, traveller, Gait::new(4.0)).unwrap();
            errands.push(Errand { walker, size, abilities, goal: start });
        }
        Self { seed, changes: 0, dice, level, graphs, crowd, errands, finder: Pathfinder::default(), tally }
    }

    pub fn change_and_check(&mut self) {
        self.changes += 1;
        self.walk_on();
        let before: Vec<_> = self.errands.iter().map(|errand| self.snapshot(errand)).collect();
        let targets: Vec<_> = before.iter().flat_map(|walker| walker.route.walks.concat()).collect();
        self.crowd.change(|world| {
            for _ in 0..self.dice.pick(&[1, 1, 1, 3]) {
                self.level.edit(&mut self.dice, world, &targets);
            }
        });
        self.graphs = self.level.graphs();

        for (errand, before) in self.errands.clone().iter().zip(&before) {
            self.check_walker(errand, before);
        }
        self.check_links();
        for _ in 0..QUERIES {
            self.check_paths();
        }
        for _ in 0..SIGHT_LINES {
            self.check_sight();
        }
    }

    fn note(&mut self, case: Case, holds: bool) {
        *self.tally.entry(case).or_default() += usize::from(holds);
    }

    /// Carries walkers across links, gives new goals to those that need them, and lets all take some steps.
    fn walk_on(&mut self) {
        for errand in &mut self.errands {
            match self.crowd.progress(errand.walker) {
                Progress::AtLink => self.crowd.order(errand.walker, Order::LeaveLink).unwrap(),
                Progress::Idle | Progress::Arrived if self.changes == 1 || self.dice.chance(0.4) => {
                    errand.goal = self.level.free_point(&mut self.dice, &self.graphs[errand.size]);
                    self.crowd.stop(errand.walker);
                    self.crowd
                        .order(errand.walker, Order::MoveTo { goal: errand.goal, within: 0.0 })
                        .unwrap();
                }
                _ => {}
            }
        }
        for _ in 0..self.dice.pick(&[1, 4, 15]) {
            self.crowd.step(1.0 / 30.0);
        }
    }

    fn snapshot(&self, errand: &Errand) -> Snapshot {
        let graph = &self.graphs[errand.size];
        let route = Route::of_walker(&self.crowd, errand.walker);
        Snapshot {
            state: self.crowd.get(errand.walker).unwrap(),
            verdict: route.judge(graph, errand.abilities, errand.goal),
            is_passable: route.is_passable(graph, errand.abilities),
            route,
        }
    }

    fn check_walker(&mut self, errand: &Errand, before: &Snapshot) {
        let after = self.snapshot(errand);
        let graph = &self.graphs[errand.size];
        let context = || format!("{errand:?}\nbefore: {before:?}\nafter: {after:?}");
        let Place { storey, point } = before.state.location.into();
        let was_caught = after.state.location != before.state.location;
        assert!(floor_at(graph, after.state.location).next().is_some(), "off the floor: {}", context());
        assert!(!(was_caught && graph.plans[storey].is_free(point)), "moved for nothing: {}", context());

        // On its way a walker drifts off the very shortest line. It may keep that line, but only if it gets no worse.
        let is_untouched = after.route == before.route;
        if is_untouched {
            let is_no_worse = after.verdict.excess <= before.verdict.excess.max(0.0) + TOLERANCE;
            assert!(after.verdict.ends_well && is_no_worse, "a better way is missed: {}", context());
            let was_sound = before.is_passable && before.verdict.excess >= -TOLERANCE;
            let is_sound = after.is_passable && after.verdict.excess >= -TOLERANCE;
            assert!(is_sound || !was_sound, "its way is cut: {}", context());
            assert_eq!(after.state, before.state, "disturbed: {}", context());
        } else {
            assert!(after.is_passable && after.verdict.is_shortest(), "not the shortest: {}", context());
        }

        let old = before.route.judge(graph, errand.abilities, errand.goal);
        let is_old_passable = before.route.is_passable(graph, errand.abilities);
        // The reference bends a little wide, so the very shortest way is no longer than its own.
        let is_old_shortest = is_old_passable && old.is_shortest() && old.excess <= 1e-6;
        let ends_nearer = after.route.gap_to(before.route.end()) > ROUNDING
            && after.route.gap_to(errand.goal) < before.route.gap_to(errand.goal);
        // Where two ends are equally near to the goal, the way to the other one may have become the shorter.
        let is_shorter = after.route.length() < before.route.length() - TOLERANCE;
        let was_still_best = is_old_shortest && !ends_nearer && !is_shorter && !was_caught;
        if was_still_best {
            // A new cut can move a slanting edge by a hair, and an obstacle can move the end of a link by as little.
            let may_shift =
                self.level.style == Style::Turned || after.route.crossings != before.route.crossings;
            let is_only_rounded = may_shift && after.route.is_along(&before.route);
            assert!(is_untouched || is_only_rounded, "its way was still the shortest: {}", context());
            assert_eq!(after.state.progress, before.state.progress, "disturbed: {}", context());
        }

        let has_lost_link = before.route.crossings.iter().any(|crossing| jump_of(crossing, graph).is_none());
        self.note(Case::WalkerUntouched, was_still_best && is_untouched);
        self.note(Case::WalkerTurnedAside, before.is_passable && !is_old_passable && !was_caught);
        self.note(Case::WalkerGivenABetterWay, is_old_passable && !is_untouched);
        self.note(Case::WalkerCaught, was_caught);
        self.note(Case::WalkerLostItsLink, has_lost_link);
        self.note(Case::WalkerAtLink, before.state.progress == Progress::AtLink);
    }

    fn check_links(&mut self) {
        for (id, _) in self.level.links().to_vec() {
            for (size, radius) in RADII.into_iter().enumerate() {
                let is_usable = self.graphs[size].jumps.iter().any(|jump| jump.id == id);
                let traveller = Traveller::new(radius).able_to(ALL_ABILITIES);
                assert_eq!(self.crowd.world().can_take(id, traveller), is_usable, "{id:?}, {traveller:?}");
                self.note(Case::LinkOutOfUse, !is_usable);
            }
        }
    }

    /// The same two ends, for each size and for more abilities.
    fn check_paths(&mut self) {
        let ends = [(); 2].map(|()| self.level.free_point(&mut self.dice, &self.graphs[2]));
        let abilities = self.dice.pick(&[0, 1, 2]);
        let [_, small, large] = [0, 1, 2].map(|size| self.check_path(ends, size, abilities));
        let able = self.check_path(ends, 2, ALL_ABILITIES);
        self.note(Case::LongerForTheLarger, large > small + 1.0);
        self.note(Case::LongerWithoutAbilities, large > able + 1.0);
    }

    /// Gives its length, which is infinite if it is not complete.
    fn check_path(&mut self, [from, to]: [Location; 2], size: usize, abilities: u32) -> f64 {
        let graph = &self.graphs[size];
        let traveller = Traveller::new(RADII[size]).able_to(abilities);
        let path = self.finder.find_in(self.crowd.world(), from, to, traveller).unwrap();
        let route = Route::of_path(&path);
        let verdict = route.judge(graph, abilities, to);
        let context = || format!("{traveller:?} from {from:?} to {to:?}: {route:?}, {verdict:?}");
        let starts_well = route.start().storey == from.storey
            && precise(route.start().point).distance(precise(from.point)) < TOLERANCE;
        assert!(starts_well && route.is_passable(graph, abilities), "not passable: {}", context());
        assert!(verdict.is_shortest(), "not the shortest: {}", context());
        assert_eq!(path.is_complete(), verdict.can_reach_goal, "{}", context());
        assert!((path.length() - route.length()).abs() < TOLERANCE, "{}: {}", path.length(), context());
        assert!(path.points().eq(route.walks.iter().flatten().map(|at| at.point)), "{}", context());

        self.note_path(&route, size);
        self.note(Case::OutOfReach, !verdict.can_reach_goal);
        if verdict.can_reach_goal { route.length() } else { f64::INFINITY }
    }

    fn note_path(&mut self, route: &Route, size: usize) {
        let is_off_the_walls = |bend: &Location| {
            let Place { storey, point } = (*bend).into();
            self.level.bare(size, storey).floor_near(point, 0.01).len() == 1
        };
        let rounds_obstacle =
            route.walks.iter().any(|walk| walk[1..walk.len() - 1].iter().any(is_off_the_walls));
        self.note(Case::Path, true);
        self.note(Case::AroundAnObstacle, rounds_obstacle);
        self.note(Case::SeveralLinks, route.crossings.len() > 1);
        self.note(Case::OtherStorey, route.end().storey != route.start().storey);
        for crossing in &route.crossings {
            let link = jump_of(crossing, &self.graphs[size]).unwrap().link;
            let span = Vec2::from(link.from.point).distance(link.to.point.into());
            let gaps =
                [link.from, link.to].map(|end| Vec2::from(end.point).distance(crossing.from.point.into()));
            self.note(Case::FreeLink, link.cost == 0.0);
            self.note(Case::CheapLink, link.cost > 0.0 && link.cost < 0.9 * span);
            self.note(Case::DearLink, link.cost > 1.1 * span);
            self.note(Case::LinkBackwards, gaps[1] < gaps[0]);
            self.note(Case::LinkWithNeeds, link.needs != 0);
            self.note(Case::LinkWithItsEndMoved, gaps[0].min(gaps[1]) > 0.01);
        }
    }

    /// On a grid, many lines run exactly through the corner of an obstacle.
    fn check_sight(&mut self) {
        let is_aligned = self.level.style == Style::Aligned;
        let corner = self.level.corner(&mut self.dice);
        let mut offset = || Vec2::from(self.dice.point(8.0)) - 4.0;
        let offsets = if is_aligned { [(offset() * 0.7).round() / 2.0; 2] } else { [offset(), offset()] };
        let ends = [offsets[0], -offsets[1]].map(|offset| (Vec2::from(corner.point) + offset).to_array());
        let [from, to] = ends.map(|end| Place::from(Location::new(corner.storey, end)));
        let graph = &self.graphs[0];
        let plan = &graph.plans[from.storey];
        if !(plan.is_free(from.point) && plan.is_free(to.point)) {
            return;
        }
        let is_blocked = plan.is_blocked(from.point, to.point);
        let only_touches = !is_blocked && !plan.is_clear(from.point, to.point);
        if only_touches && !is_aligned {
            return;
        }
        let has_no_way_past = || !plan.has_way_along(from.point, to.point);
        let is_seen = !(is_blocked || (only_touches && has_no_way_past()));
        let mesh = self.crowd.world().mesh(corner.storey, 0.0).unwrap();
        assert_eq!(mesh.is_clear(ends[0], ends[1]), is_seen, "sight from {from:?} to {to:?}");

        let is_seen_on_bare_floor = self.level.bare(0, from.storey).is_clear(from.point, to.point);
        self.note(Case::SightCutByAnObstacle, !is_seen && is_seen_on_bare_floor);
        self.note(Case::SightGrazes, only_touches && is_seen);
        self.note(Case::SightStopsWhereThingsTouch, only_touches && !is_seen);
    }
}
