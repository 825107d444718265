//! The parts of a match that never change, read from its level.

use std::sync::Arc;

use hivestate_level::{Level, LevelError, Marker};
use hivestate_nav::{MeshError, NavMesh, Point};
use hivestate_sim::{Terrain, Ticks};

use super::{CtfSettings, Kind, Team, eyes, league_markers, markers};
use crate::distance;
use crate::ways::Ways;

/// With so many, even a large map is prepared at once. That settles ties between paths, so stored matches depend on it.
const LARGE_TEAM: u32 = 100;

pub(super) struct Field {
    pub ways: Arc<Ways>,
    pub transparent: Arc<NavMesh>,
    pub terrain: Terrain,
    /// By team.
    pub bases: [Base; 2],
    /// Those of kits, then those of power-ups.
    pub spawners: Arc<[Spawner]>,
    /// It bounds every fighter's view, unless that goes all round.
    pub edge_cosine: Option<f32>,
    /// The settings `memory_seconds` and `match_seconds`, which every think asks for.
    pub memory: Ticks,
    pub match_length: Ticks,
}

/// A place where an item appears.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spawner {
    pub kind: Kind,
    pub at: Point,
}

pub(super) struct Base {
    pub centre: Point,
    pub flag_stand: Point,
    pub spawns: Vec<Point>,
    /// There are none without `hidden_flags`.
    pub stands: Arc<[Point]>,
    /// There are none without `cages`.
    pub plates: Arc<[Point]>,
}

impl Field {
    pub fn new(level: &Level, settings: &CtfSettings) -> Result<Self, LevelError> {
        level.check_kinds_with(markers::KINDS)?;
        level.check_sides(markers::KINDS)?;
        let broken = |error: MeshError| LevelError::new(error.to_string());
        let walkable = NavMesh::new(&level.walkable(), settings.radius).map_err(broken)?;
        let walkable = if settings.team_size >= LARGE_TEAM { walkable.prepared() } else { walkable };
        let mut level = level.clone();
        markers::furnish(settings, &mut level, &walkable)?;
        let ways = Ways::new(&level, walkable)?;

        let red_base = only(&level, "base", Team::Red)?.map(|base| base.at);
        let reader = MarkerReader { level: &level, ways: &ways, settings, red_base };
        let bases = [reader.base(Team::Red)?, reader.base(Team::Blue)?];
        let spawners = reader.spawners()?.into();
        for team in Team::BOTH {
            check_apart(&level, &bases, team, settings.base_radius)?;
        }
        league_markers::check(settings, &level)?;
        let transparent = NavMesh::new(&level.transparent(), 0.0).map_err(broken)?;
        Ok(Self {
            ways: Arc::new(ways),
            transparent: Arc::new(transparent),
            terrain: Terrain::new(&level).map_err(broken)?,
            bases,
            spawners,
            edge_cosine: eyes::edge_cosine(settings.field_of_view),
            memory: Ticks::from_seconds(settings.memory_seconds),
            match_length: Ticks::from_seconds(settings.match_seconds),
        })
    }

    pub fn base(&self, team: Team) -> &Base {
        &self.bases[team.index()]
    }
}

/// Puts markers on the part of the floor that agents can reach.
struct MarkerReader<'a> {
    level: &'a Level,
    ways: &'a Ways,
    settings: &'a CtfSettings,
    /// Everything must be reachable from here, on foot or by links.
    red_base: Option<Point>,
}

impl MarkerReader<'_> {
    fn base(&self, team: Team) -> Result<Base, LevelError> {
        let Some(marker) = only(self.level, "base", team)? else {
            let side = team.name();
            let letter = if team == Team::Red { 'R' } else { 'B' };
            let cause = format!("the level has no {side} base: mark one, as `{letter}` does in a grid");
            return Err(LevelError::new(cause));
        };
        let centre = self.place(marker)?;
        let flag_stand = match only(self.level, "flag", team)? {
            Some(flag) => self.place(flag)?,
            None => centre,
        };
        let mut spawns = Vec::new();
        for spawn in of_team(self.level, "spawn", team) {
            spawns.push(self.place_spawn(spawn)?);
        }
        if spawns.is_empty() {
            spawns.push(centre);
        }
        let stands = if self.settings.hidden_flags { self.places("stand", team)? } else { Arc::default() };
        let plates = if self.settings.cages { self.places("plate", team)? } else { Arc::default() };
        Ok(Base { centre, flag_stand, spawns, stands, plates })
    }

    fn places(&self, kind: &str, team: Team) -> Result<Arc<[Point]>, LevelError> {
        of_team(self.level, kind, team).map(|marker| self.place(marker)).collect()
    }

    fn spawners(&self) -> Result<Vec<Spawner>, LevelError> {
        let mut spawners = Vec::new();
        for kind in Kind::ITEMS {
            for marker in self.level.markers_of(kind.name()) {
                spawners.push(Spawner { kind, at: self.place(marker)? });
            }
        }
        Ok(spawners)
    }

    /// Nobody need get to a spawn point, so it may be on a ledge that a link leads down from.
    fn place_spawn(&self, marker: &Marker) -> Result<Point, LevelError> {
        match self.ways.place_leading_to(marker.at, self.red_base.unwrap_or(marker.at)) {
            Some(place) => Ok(place),
            None => self.place(marker),
        }
    }

    fn place(&self, marker: &Marker) -> Result<Point, LevelError> {
        let radius = self.ways.floor.radius();
        let fail = |cause: String| {
            LevelError::at(marker.span.clone(), format!("{} {cause}", self.level.describe(marker)))
        };
        if self.ways.place_at(marker.at).is_none() {
            return Err(fail(format!("is not on floor where an agent of radius {radius} fits")));
        }
        let reachable = self.ways.place_reached_from(self.red_base.unwrap_or(marker.at), marker.at);
        reachable.ok_or_else(|| {
            fail(format!("cannot be reached from the red base by an agent of radius {radius}"))
        })
    }
}

/// A flag that stands in the other side's base would be captured on every tick.
fn check_apart(level: &Level, bases: &[Base; 2], team: Team, base_radius: f32) -> Result<(), LevelError> {
    if distance(bases[team.index()].flag_stand, bases[team.enemy().index()].centre) > base_radius {
        return Ok(());
    }
    let marker = only(level, "flag", team)?.or(only(level, "base", team)?);
    let own = team.name();
    let other = team.enemy().name();
    let cause =
        format!("the {own} flag stands inside the {other} base, whose `base_radius` is {base_radius}");
    Err(LevelError::at(marker.map(|marker| marker.span.clone()).unwrap_or_default(), cause))
}

pub(super) fn of_team<'a>(level: &'a Level, kind: &'a str, team: Team) -> impl Iterator<Item = &'a Marker> {
    level.markers_of(kind).filter(move |marker| marker.side.as_deref() == Some(team.name()))
}

fn only<'a>(level: &'a Level, kind: &'a str, team: Team) -> Result<Option<&'a Marker>, LevelError> {
    let mut markers = of_team(level, kind, team);
    let first = markers.next();
    if let Some(second) = markers.next() {
        let cause = format!("{} is a second {} {kind}", level.describe(second), team.name());
        return Err(LevelError::at(second.span.clone(), cause));
    }
    Ok(first)
}
