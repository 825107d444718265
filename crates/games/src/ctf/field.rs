//! The parts of a match that never change, read from its level.

use std::sync::Arc;

use hivestate_level::{Level, LevelError, Marker};
use hivestate_nav::{MeshError, NavMesh, Point};
use hivestate_sim::Terrain;

use super::{CtfSettings, Kind, Team};
use crate::distance;

/// So many ask for enough paths to repay preparing even a large map.
const LARGE_TEAM: u32 = 100;
const TEAM_MARKERS: [&str; 3] = ["base", "flag", "spawn"];

pub(super) struct Field {
    pub walkable: Arc<NavMesh>,
    pub transparent: NavMesh,
    pub terrain: Terrain,
    /// By team.
    pub bases: [Base; 2],
    pub spawners: Arc<[(Kind, Point)]>,
}

pub(super) struct Base {
    pub centre: Point,
    pub flag_stand: Point,
    pub spawns: Vec<Point>,
}

impl Field {
    pub fn new(level: &Level, settings: &CtfSettings) -> Result<Self, LevelError> {
        level.check_kinds()?;
        level.markers.iter().try_for_each(check_side)?;
        let broken = |error: MeshError| LevelError::new(error.to_string());
        let walkable = NavMesh::new(&level.walkable(), settings.radius).map_err(broken)?;
        let walkable = if settings.team_size >= LARGE_TEAM { walkable.prepared() } else { walkable };
        let level = &mut level.clone();
        level.furnish_for_teams(&walkable, 2.0 * settings.base_radius)?;
        let level = &*level;
        let survey =
            Survey { level, mesh: &walkable, origin: only(level, "base", Team::Red)?.map(|base| base.at) };
        let bases = [survey.base(Team::Red)?, survey.base(Team::Blue)?];
        let items =
            Kind::ITEMS.into_iter().flat_map(|kind| level.markers_of(kind.name()).map(move |it| (kind, it)));
        let spawners =
            items.map(|(kind, marker)| Ok((kind, survey.place(marker)?))).collect::<Result<_, _>>()?;
        Team::BOTH.into_iter().try_for_each(|team| check_apart(level, &bases, team, settings.base_radius))?;
        let transparent = NavMesh::new(&level.transparent(), 0.0).map_err(broken)?;
        Ok(Self {
            walkable: Arc::new(walkable),
            transparent,
            terrain: Terrain::new(level).map_err(broken)?,
            bases,
            spawners,
        })
    }

    pub fn base(&self, team: Team) -> &Base {
        &self.bases[team.index()]
    }
}

/// Puts markers on the part of the floor that agents can reach.
struct Survey<'a> {
    level: &'a Level,
    mesh: &'a NavMesh,
    /// The red base, from which everything must be reachable.
    origin: Option<Point>,
}

impl Survey<'_> {
    fn base(&self, team: Team) -> Result<Base, LevelError> {
        let missing = || {
            let (side, letter) = (team.name(), ['R', 'B'][team.index()]);
            LevelError::new(format!("the level has no {side} base: mark one, as `{letter}` does in a grid"))
        };
        let centre = self.place(only(self.level, "base", team)?.ok_or_else(missing)?)?;
        let flag_stand = only(self.level, "flag", team)?.map_or(Ok(centre), |flag| self.place(flag))?;
        let spawns = of_team(self.level, "spawn", team)
            .map(|spawn| self.place(spawn))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(Base { centre, flag_stand, spawns: if spawns.is_empty() { vec![centre] } else { spawns } })
    }

    fn place(&self, marker: &Marker) -> Result<Point, LevelError> {
        let radius = self.mesh.radius();
        let fail = |cause: String| {
            LevelError::at(marker.span.clone(), format!("{} {cause}", self.level.describe(marker)))
        };
        // A marker may touch a wall, even in a corner, where an agent's centre cannot be.
        let is_near = |place: &Point| distance(*place, marker.at) <= 1.5 * radius;
        let place = self.mesh.nearest(marker.at).filter(is_near);
        place.ok_or_else(|| fail(format!("is not on floor where an agent of radius {radius} fits")))?;
        let reachable =
            self.mesh.nearest_reachable(self.origin.unwrap_or(marker.at), marker.at).filter(is_near);
        reachable.ok_or_else(|| {
            fail(format!("cannot be reached from the red base by an agent of radius {radius}"))
        })
    }
}

fn check_side(Marker { kind, side, span, .. }: &Marker) -> Result<(), LevelError> {
    if TEAM_MARKERS.contains(&&**kind) && !Team::BOTH.iter().any(|team| side.as_deref() == Some(team.name()))
    {
        return Err(LevelError::at(
            span.clone(),
            format!("a {kind} needs `side = \"red\"` or `side = \"blue\"`"),
        ));
    }
    Ok(())
}

/// A flag that stands in the other side's base would be captured on every tick.
fn check_apart(level: &Level, bases: &[Base; 2], team: Team, base_radius: f32) -> Result<(), LevelError> {
    if distance(bases[team.index()].flag_stand, bases[team.enemy().index()].centre) > base_radius {
        return Ok(());
    }
    let marker = only(level, "flag", team)?.or(only(level, "base", team)?);
    let (own, other) = (team.name(), team.enemy().name());
    let cause =
        format!("the {own} flag stands inside the {other} base, whose `base_radius` is {base_radius}");
    Err(LevelError::at(marker.map(|marker| marker.span.clone()).unwrap_or_default(), cause))
}

fn of_team<'a>(level: &'a Level, kind: &'a str, team: Team) -> impl Iterator<Item = &'a Marker> {
    level.markers_of(kind).filter(move |marker| marker.side.as_deref() == Some(team.name()))
}

fn only<'a>(level: &'a Level, kind: &'a str, team: Team) -> Result<Option<&'a Marker>, LevelError> {
    let mut markers = of_team(level, kind, team);
    match (markers.next(), markers.next()) {
        (_, Some(second)) => Err(LevelError::at(
            second.span.clone(),
            format!("{} is a second {} {kind}", level.describe(second), team.name()),
        )),
        (first, None) => Ok(first),
    }
}
