//! The level as the inspector draws it. Sizes follow those of the things drawn, since a unit may be a metre or a pixel.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use hivestate_nav::{MeshError, NavMesh, Polygon};
use hivestate_probe::{Colour, Entity as Picture, Scene, Shape, Terrain};

use super::{Door, Level};

/// More walkers and bodies than this would slow the page down.
const MOST_FIGURES: usize = 2000;

impl Level {
    /// It changes whenever the [`terrain`](Self::terrain) may have.
    pub(crate) fn terrain_version(&self) -> u64 {
        self.builds
    }

    /// The floors and their walls. A gap is a hole in the ground.
    pub(crate) fn terrain(&self) -> Result<Terrain, MeshError> {
        let mut ground = self.floors.ground.clone();
        if !self.floors.gaps.is_empty() {
            // An outline cannot have a hole, but triangles can leave one.
            let mesh = NavMesh::new(&hivestate_nav::Floor::new(ground, self.floors.gaps.clone()), 0.0)?;
            ground = mesh.triangles().map(Vec::from).collect();
        }
        Terrain::of_outlines(ground, self.floors.walls.clone())
    }

    /// Adds the obstacles, the doors and the links.
    pub(crate) fn draw_fixtures(&self, scene: &mut Scene) {
        for (entity, obstacle) in &self.obstacles {
            let (shape, colour) = match obstacle.door {
                None => (Shape::Block, Colour::GREY),
                Some(Door::Shut) => (Shape::Block, Colour::BROWN),
                Some(Door::Open) => (Shape::Tile, Colour::BROWN),
            };
            for (index, bar) in obstacle.shape.iter().flat_map(bars_of).enumerate() {
                scene.add(bar.picture(format!("obstacle {entity} {index}")).shape(shape).colour(colour));
            }
        }
        for (entity, placed) in &self.links {
            let from = Vec2::from(placed.link.from.point);
            let to = Vec2::from(placed.link.to.point);
            let width = from.distance(to).min(self.usual_radius() * 8.0) / 20.0;
            let line = Bar { from, to, width }.picture(format!("link {entity}"));
            scene.add(line.shape(Shape::Tile).colour(Colour::YELLOW));
            let heads = [("to", to, to - from), ("from", from, from - to)];
            for &(end, at, direction) in &heads[..if placed.link.is_both_ways { 2 } else { 1 }] {
                let head =
                    Picture::new(format!("link {entity} {end}"), at).facing(direction).size(4.0 * width);
                scene.add(head.shape(Shape::Arrow).colour(Colour::YELLOW));
            }
        }
    }

    /// A pawn for each walker and each body, and whether some are left out.
    pub(crate) fn figures(&self) -> (Vec<(Entity, Picture)>, bool) {
        let pawn = |entity: Entity, at: Vec2, radius: f32| {
            Picture::new(format!("figure {entity}"), at).shape(Shape::Pawn).size(2.0 * radius)
        };
        let bodies =
            self.bodies.iter().map(|(&entity, body)| (entity, pawn(entity, body.position, body.radius)));
        let walkers = self.walkers.iter().map(|(&entity, walker)| {
            let mut picture = pawn(entity, walker.shown, walker.settings.radius);
            // On a link, the viewer turns it the way that it moves.
            if walker.on_link.is_none() {
                picture = picture.facing(self.crowd.facing(walker.id));
            }
            (entity, picture)
        });
        let are_some_left_out = self.bodies.len() + self.walkers.len() > MOST_FIGURES;
        (bodies.chain(walkers).take(MOST_FIGURES).collect(), are_some_left_out)
    }

    fn usual_radius(&self) -> f32 {
        self.walkers.values().next().map_or(f32::INFINITY, |walker| walker.settings.radius)
    }
}

/// A rectangle, by the middles of two opposite sides.
struct Bar {
    from: Vec2,
    to: Vec2,
    width: f32,
}

impl Bar {
    fn picture(&self, id: String) -> Picture {
        let along = self.to - self.from;
        Picture::new(id, self.from.midpoint(self.to)).facing(along).extent(along.length(), self.width)
    }
}

/// A scene has no polygons. So a rectangle is one bar, and any other shape is a fence of them.
fn bars_of(shape: &Polygon) -> Vec<Bar> {
    let corners: Vec<Vec2> = shape.iter().map(|&corner| corner.into()).collect();
    if let [first, second, third, fourth] = corners[..] {
        // The diagonals of a rectangle have the same middle and the same length.
        let diagonal = first.distance(third);
        let skew = first.midpoint(third).distance(second.midpoint(fourth));
        if skew.max((diagonal - second.distance(fourth)).abs()) < 0.01 * diagonal {
            let width = first.distance(second);
            return vec![Bar { from: first.midpoint(second), to: third.midpoint(fourth), width }];
        }
    }
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
    let perimeter: f32 = sides().map(|(from, to)| from.distance(*to)).sum();
    sides().map(|(&from, &to)| Bar { from, to, width: perimeter / 80.0 }).collect()
}
