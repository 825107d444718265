//! A small map of where the agents went in a scenario, so that a failure can be seen without opening its recording.

use hivestate_sim::{AgentId, AnyMatch, Input, InputError, Take, Ticks};
use maud::{Markup, html};
use serde::Deserialize;

const MOST_AGENTS: usize = 24;
/// A place is noted so often, and for so long.
const STRIDE: u32 = 3;
const LONGEST: Ticks = Ticks(1800);
/// A level with more corners is left out of the picture.
const MOST_CORNERS: usize = 4000;
/// A scenario's `start` comes as placements of these names.
const NOT_THINGS: [&str; 2] = ["clock", "score"];

type Point = [f32; 2];

pub(super) struct Trails {
    own_side: usize,
    /// The trails end where the failure shows.
    last_tick: Ticks,
    agents: Vec<Trail>,
}

struct Trail {
    name: String,
    is_own: bool,
    /// One for each of its lives.
    lives: Vec<(u32, Vec<Point>)>,
}

/// The part of a bot's greeting that says what the level looks like.
#[derive(Deserialize)]
struct Greeting {
    level: Option<Level>,
}

#[derive(Deserialize)]
struct Level {
    bounds: [Point; 2],
    ground: Vec<Vec<Point>>,
    walls: Vec<Vec<Point>>,
    gaps: Vec<Vec<Point>>,
    markers: Vec<Marker>,
}

#[derive(Deserialize)]
struct Marker {
    kind: String,
    side: Option<String>,
    at: Point,
}

impl Trails {
    pub fn new(own_side: usize, last_tick: Ticks) -> Self {
        Self { own_side, last_tick, agents: Vec::new() }
    }

    pub fn follow(&mut self, playing: &dyn AnyMatch) {
        let now = playing.now();
        let is_due = now.0.is_multiple_of(STRIDE) && self.last_tick - now <= LONGEST;
        if now > self.last_tick || !(is_due || now == self.last_tick) {
            return;
        }
        for agent in (0..playing.agents().min(MOST_AGENTS) as u32).map(AgentId) {
            let Some((role, whereabouts)) = playing.agent(agent) else { break };
            if agent.index() == self.agents.len() {
                let is_own = role.side == self.own_side;
                self.agents.push(Trail { name: playing.agent_name(agent), is_own, lives: Vec::new() });
            }
            let lives = &mut self.agents[agent.index()].lives;
            match (role.life, lives.last_mut()) {
                (Some(life), Some((latest, points))) if life == *latest => points.push(whereabouts.at),
                (Some(life), _) => lives.push((life, vec![whereabouts.at])),
                (None, _) => {}
            }
        }
    }

    pub fn draw(&self, take: &Take) -> Result<String, InputError> {
        let greeting: Greeting = serde_json::from_str(&take.game().greeting(take.setup(), self.own_side)?)
            .map_err(|error| InputError::new(error.to_string()))?;
        let things = self.things_placed(take);
        let level = greeting.level.filter(|level| level.corners() <= MOST_CORNERS);
        let [[left, top], [right, bottom]] =
            level.as_ref().map_or_else(|| self.bounds(&things), |level| level.bounds);
        let pen = (right - left).max(2.0 * (bottom - top)) / 320.0;
        let margin = 12.0 * pen;
        let view = [left - margin, top - margin, right - left + 2.0 * margin, bottom - top + 2.0 * margin];
        let picture = html! {
            svg.trails viewBox=(view.map(|number| format!("{number:.2}")).join(" ")) stroke-width=(pen) role="img"
                aria-label="Where the agents went" {
                @if let Some(level) = &level { (level.draw(pen)) }
                @for thing in &things { (thing.draw_with_name(pen)) }
                @for trail in &self.agents { (trail.draw(pen)) }
            }
        };
        Ok(picture.into_string())
    }

    /// What the scenario has put down, apart from agents.
    fn things_placed(&self, take: &Take) -> Vec<Marker> {
        let mut things = Vec::new();
        for (_, input) in take.inputs_so_far() {
            if let Input::Place(placement) = input
                && !NOT_THINGS.contains(&placement.name.as_str())
                && self.agents.iter().all(|trail| trail.name != placement.name)
            {
                things.push(Marker { kind: placement.name, side: None, at: placement.at });
            }
        }
        things
    }

    /// For a game that has no level.
    fn bounds(&self, things: &[Marker]) -> [Point; 2] {
        let trails = self.agents.iter().flat_map(|trail| &trail.lives).flat_map(|(_, points)| points);
        let points = || trails.clone().chain(things.iter().map(|thing| &thing.at));
        let lowest = |axis: usize| points().map(|point| point[axis]).reduce(f32::min).unwrap_or(0.0);
        let highest = |axis: usize| points().map(|point| point[axis]).reduce(f32::max).unwrap_or(0.0);
        [[lowest(0) - 5.0, lowest(1) - 5.0], [highest(0) + 5.0, highest(1) + 5.0]]
    }
}

impl Level {
    fn corners(&self) -> usize {
        self.ground.iter().chain(&self.walls).chain(&self.gaps).map(Vec::len).sum::<usize>()
            + self.markers.len()
    }

    fn draw(&self, pen: f32) -> Markup {
        html! {
            @for (class, polygons) in [("ground", &self.ground), ("gap", &self.gaps), ("wall", &self.walls)] {
                g class=(class) { @for polygon in polygons { polygon points=(spelled(polygon)) {} } }
            }
            @for marker in &self.markers { (marker.draw(pen)) }
        }
    }
}

impl Marker {
    fn draw(&self, pen: f32) -> Markup {
        let [x, y] = self.at;
        html! {
            rect.marker x=(x - 2.5 * pen) y=(y - 2.5 * pen) width=(5.0 * pen) height=(5.0 * pen) {
                title { @if let Some(side) = &self.side { (side) " " } (self.kind) }
            }
        }
    }

    fn draw_with_name(&self, pen: f32) -> Markup {
        let [x, y] = self.at;
        html! { (self.draw(pen)) text x=(x) y=(y - 4.5 * pen) font-size=(6.0 * pen) { (self.kind) } }
    }
}

impl Trail {
    fn draw(&self, pen: f32) -> Markup {
        let end = self.lives.last().and_then(|(_, points)| points.last());
        html! {
            g class=(if self.is_own { "own" } else { "other" }) {
                title { (self.name) }
                @for (_, points) in &self.lives { polyline points=(spelled(points)) {} }
                @if let Some([x, y]) = end { circle cx=(x) cy=(y) r=(3.0 * pen) {} }
            }
        }
    }
}

fn spelled(points: &[Point]) -> String {
    let mut pairs: Vec<_> = points.iter().map(|[x, y]| format!("{x:.2},{y:.2}")).collect();
    pairs.dedup();
    pairs.join(" ")
}
