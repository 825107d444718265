//! A random level as plain polygons and links, which is edited in step with a `NavWorld`.

use glam::Vec2;
use hivestate_nav::{Link, LinkId, Location, NavMesh, NavWorld, ObstacleId};

use super::shapes::{Shape, Storey, Style};
use crate::floors::Dice;
use crate::reference::{Graph, Jump, Place, Plan, precise};

/// The first is for sight.
pub const RADII: [f32; 3] = [0.0, 0.25, 0.5];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Its meshes are prepared without being asked.
    Small,
    /// Its first storey has over 600 corners, and is searched.
    Large,
    /// The same, but prepared.
    LargeAndPrepared,
}

struct Obstacle {
    id: ObstacleId,
    storey: usize,
    shape: Shape,
    is_door: bool,
    is_open: bool,
}

pub struct Level {
    pub style: Style,
    storeys: Vec<Storey>,
    obstacles: Vec<Obstacle>,
    links: Vec<(LinkId, Link)>,
    /// For each radius and storey, the walls alone.
    bare: [Vec<Plan>; 3],
}

impl Level {
    pub fn new(dice: &mut Dice, style: Style, size: Size) -> (Self, NavWorld) {
        let mut storeys = vec![match size {
            Size::Small => Storey::new(dice, style, 24.0, 10),
            Size::Large | Size::LargeAndPrepared => Storey::new(dice, style, 90.0, 200),
        }];
        if dice.chance(0.5) {
            storeys.push(Storey::new(dice, style, 15.0, 3));
        }
        let bare = RADII.map(|radius| storeys.iter().map(|storey| storey.plan(&[], radius)).collect());
        let mut level = Self { style, storeys, obstacles: Vec::new(), links: Vec::new(), bare };
        let mut world = level.build(size);
        for storey in 0..level.storeys.len() {
            level.add_doors(dice, &mut world, storey);
        }
        // Queries take another way through the code in a world with no link, and in one with very many.
        for _ in 0..dice.pick(&[0, 3, 7, 40]) {
            level.add_link(dice, &mut world);
        }
        (level, world)
    }

    fn build(&self, size: Size) -> NavWorld {
        let mut world: Option<NavWorld> = None;
        for (number, storey) in (0..).zip(&self.storeys) {
            for radius in RADII {
                let mesh = NavMesh::new(&storey.floor(), radius).unwrap();
                let mesh = if size == Size::LargeAndPrepared { mesh.prepared() } else { mesh };
                match &mut world {
                    Some(world) => world.add_mesh(number, mesh).unwrap(),
                    None => world = Some(NavWorld::new(mesh)),
                }
            }
        }
        world.unwrap()
    }

    fn add_doors(&mut self, dice: &mut Dice, world: &mut NavWorld, storey: usize) {
        let share_open = dice.pick(&[0.3, 0.8]);
        let shapes = self.storeys[storey].doors.clone();
        let outlines = shapes.iter().map(|shape| shape.outline.clone()).collect();
        for (id, shape) in world.add_obstacles(storey as u32, outlines).unwrap().into_iter().zip(shapes) {
            let is_open = dice.chance(share_open);
            world.set_open(id, is_open).unwrap();
            self.obstacles.push(Obstacle { id, storey, shape, is_door: true, is_open });
        }
    }

    /// Makes one random change. A new obstacle is likely to land on one of the `targets`.
    pub fn edit(&mut self, dice: &mut Dice, world: &mut NavWorld, targets: &[Location]) {
        let index = dice.index(self.obstacles.len());
        let crates: Vec<_> =
            (0..self.obstacles.len()).filter(|&index| !self.obstacles[index].is_door).collect();
        match dice.index(12) {
            0..4 => {
                let obstacle = &mut self.obstacles[index];
                obstacle.is_open = !obstacle.is_open;
                world.set_open(obstacle.id, obstacle.is_open).unwrap();
            }
            4..7 if crates.len() > 1 => {
                world.remove_obstacle(self.obstacles.swap_remove(dice.pick(&crates)).id).unwrap();
            }
            7 if !self.links.is_empty() => {
                let (id, _) = self.links.swap_remove(dice.index(self.links.len()));
                world.remove_link(id).unwrap();
            }
            8 => self.add_link(dice, world),
            _ => self.add_obstacle(dice, world, targets),
        }
    }

    fn add_obstacle(&mut self, dice: &mut Dice, world: &mut NavWorld, targets: &[Location]) {
        let near = match dice.index(5) {
            0 if !self.links.is_empty() => dice.pick(&self.links).1.to,
            1 => self.corner(dice),
            2 | 3 if !targets.is_empty() => dice.pick(targets),
            _ => self.anywhere(dice),
        };
        let shape = self.style.obstacle(dice, near.point);
        let id = world.add_obstacle(near.storey, shape.outline.clone()).unwrap();
        self.obstacles.push(Obstacle {
            id,
            storey: near.storey as usize,
            shape,
            is_door: false,
            is_open: false,
        });
    }

    fn add_link(&mut self, dice: &mut Dice, world: &mut NavWorld) {
        let follows_another = !self.links.is_empty() && dice.chance(0.2);
        let from = if follows_another { dice.pick(&self.links).1.to } else { self.off_the_walls(dice) };
        let mut link = Link::new(from, self.off_the_walls(dice)).needs(dice.pick(&[0, 0, 0, 1, 2, 3]));
        link.cost *= dice.pick(&[0.0, 0.3, 0.8, 0.97, 1.0, 1.2, 2.0]);
        link.is_both_ways = dice.chance(0.5);
        self.links.push((world.add_link(link).unwrap(), link));
    }

    fn anywhere(&self, dice: &mut Dice) -> Location {
        let storey = dice.index(self.storeys.len());
        Location::new(storey as u32, self.storeys[storey].point(dice))
    }

    /// It may be too near to a wall for an agent's centre.
    fn off_the_walls(&self, dice: &mut Dice) -> Location {
        loop {
            let location = self.anywhere(dice);
            let Place { storey, point } = location.into();
            if self.bare[0][storey].is_free(point) {
                return location;
            }
        }
    }

    /// A corner of some door or other obstacle.
    pub fn corner(&self, dice: &mut Dice) -> Location {
        let obstacle = &self.obstacles[dice.index(self.obstacles.len())];
        Location::new(obstacle.storey as u32, dice.pick(&obstacle.shape.outline))
    }

    /// A point where an agent can stand. On a grid, it is often in line with the edges of things.
    pub fn free_point(&self, dice: &mut Dice, graph: &Graph) -> Location {
        loop {
            let mut location = self.anywhere(dice);
            if self.style == Style::Aligned && dice.chance(0.5) {
                location.point = ((Vec2::from(location.point) * 4.0).round() / 4.0).into();
            }
            if graph.plans[location.storey as usize].is_free(precise(location.point)) {
                return location;
            }
        }
    }

    /// The walls of a storey alone, for one of the [`RADII`].
    pub fn bare(&self, size: usize, storey: usize) -> &Plan {
        &self.bare[size][storey]
    }

    /// The level as it is now, for each of the [`RADII`].
    pub fn graphs(&self) -> [Graph; 3] {
        let sight = self.plans(0.0);
        RADII.map(|radius| {
            let plans = self.plans(radius);
            // To be at the end of a link, an agent stands within 1.5 radii of it, with nothing between.
            let stand = |end: Location| {
                let Place { storey, point } = end.into();
                let nearest = *plans[storey].floor_near(point, 1.5 * f64::from(radius)).first()?;
                if sight[storey].is_blocked(point, nearest) {
                    None
                } else {
                    Some(Place { storey, point: nearest })
                }
            };
            let mut jumps = Vec::new();
            for &(id, link) in &self.links {
                let (Some(from), Some(to)) = (stand(link.from), stand(link.to)) else { continue };
                jumps.push(Jump { id, link, from, to });
                if link.is_both_ways {
                    jumps.push(Jump { id, link, from: to, to: from });
                }
            }
            Graph::new(plans, jumps)
        })
    }

    fn plans(&self, radius: f32) -> Vec<Plan> {
        let plan = |(number, storey): (usize, &Storey)| {
            let shut =
                self.obstacles.iter().filter(|obstacle| obstacle.storey == number && !obstacle.is_open);
            let shapes: Vec<_> = shut.map(|obstacle| &obstacle.shape).collect();
            storey.plan(&shapes, radius)
        };
        self.storeys.iter().enumerate().map(plan).collect()
    }

    pub fn links(&self) -> &[(LinkId, Link)] {
        &self.links
    }

    /// The walls and obstacles, to show with a failure.
    pub fn describe(&self) -> String {
        let floors: Vec<_> = self.storeys.iter().map(Storey::floor).collect();
        let mut text = format!("{floors:?}\n{:?}\n", self.links);
        for Obstacle { storey, shape, is_open, .. } in &self.obstacles {
            text += &format!("storey {storey}, open {is_open}: {:?}\n", shape.outline);
        }
        text
    }
}
