//! A little game. Guards with brains patrol a hall and its loft, and chase a thief, while the level changes around them.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use glam::Vec2;
use hivestate_brain::{Brain, Effect, Machine, SavedMachine, Value};
use hivestate_nav::{
    BodyId, Crowd, Floor, Gait, Link, LinkId, Location, NavMesh, NavWorld, ObstacleId, Order, Progress,
    Traveller, WalkerId,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::floors::{Dice, distance, pillars, rectangle};

pub const STEP: f32 = 1.0 / 30.0;
const RADII: [f32; 2] = [0.3, 0.6];
const CLIMB: u32 = 1;
const GUARDS: usize = 24;
const CRATES: usize = 6;
const LOFT: u32 = 1;
const LOFT_SIZE: f32 = 12.0;
/// A guard stands at a link for some ticks, and is then on it for some more.
const TICKS_AT_LINK: u32 = 4;
const TICKS_ON_LINK: u32 = 8;

static BRAIN: LazyLock<Brain> = LazyLock::new(|| Brain::compile(include_str!("guard.brain")).unwrap());

#[derive(Clone, Copy, Debug)]
pub struct Hall {
    /// They stand in rows, so that many paths are equally short.
    pub pillars_a_side: usize,
    pub is_prepared: bool,
}

#[derive(Deserialize, Serialize)]
pub struct Game {
    pub tick: u64,
    pub crowd: Crowd,
    size: f32,
    guards: VecDeque<Guard>,
    thief: BodyId,
    doors: Vec<ObstacleId>,
    crates: VecDeque<ObstacleId>,
    teleporter: LinkId,
}

#[derive(Deserialize, Serialize)]
struct Guard {
    walker: WalkerId,
    #[serde(serialize_with = "save_machine", deserialize_with = "load_machine")]
    machine: Machine,
    ticks_crossing: u32,
}

fn save_machine<S: Serializer>(machine: &Machine, serializer: S) -> Result<S::Ok, S::Error> {
    machine.save().serialize(serializer)
}

fn load_machine<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Machine, D::Error> {
    let senses: &[Value] = &[];
    Machine::load(&BRAIN, &SavedMachine::deserialize(deserializer)?, senses).map_err(de::Error::custom)
}

impl Hall {
    fn size(self) -> f32 {
        3.0 * self.pillars_a_side as f32 + 2.0
    }

    /// A wall with two doorways runs across the hall. A mesh with a radius of 0 is for sight.
    fn world(self) -> NavWorld {
        let size = self.size();
        let mut walls = pillars(self.pillars_a_side);
        walls.extend(
            [(0.0, 3.0), (5.0, 9.0), (11.0, size)].map(|(from, to)| rectangle(8.0, from, 1.0, to - from)),
        );
        let hall = Floor::new(vec![rectangle(0.0, 0.0, size, size)], walls);
        let chimney = vec![[4.0, 3.0], [8.5, 4.7], [5.1, 8.2]];
        let loft = Floor::new(vec![rectangle(0.0, 0.0, LOFT_SIZE, LOFT_SIZE)], vec![chimney]);
        let mesh = |floor: &Floor, radius: f32| {
            let mesh = NavMesh::new(floor, radius).unwrap();
            if self.is_prepared && radius > 0.0 { mesh.prepared() } else { mesh }
        };
        let mut world = NavWorld::new(mesh(&hall, 0.0));
        for radius in RADII {
            world.add_mesh(0, mesh(&hall, radius)).unwrap();
            world.add_mesh(LOFT, mesh(&loft, radius)).unwrap();
        }
        let ladder = Link::new([0.0, 4.0], Location::new(LOFT, [1.0, 1.0])).both_ways().needs(CLIMB);
        let stairs = Link::new([13.0, 1.0], Location::new(LOFT, [11.0, 2.0])).both_ways().cost(9.0);
        let chute = Link::new(Location::new(LOFT, [6.0, 11.0]), [4.0, 13.0]).cost(1.0);
        for link in [ladder, stairs, chute] {
            world.add_link(link).unwrap();
        }
        world
    }
}

impl Game {
    pub fn new(hall: Hall) -> Self {
        let mut world = hall.world();
        let doors = world.add_obstacles(0, [3.0, 9.0].map(|y| rectangle(8.0, y, 1.0, 2.0)).into()).unwrap();
        let teleporter = world.add_link(Link::new([1.0, 1.0], [10.0, 10.0]).cost(0.0)).unwrap();
        let mut crowd = Crowd::in_world(world);
        let thief = crowd.add_body([1.0, 1.0], 0.4).unwrap();
        let mut game = Self {
            tick: 0,
            crowd,
            size: hall.size(),
            guards: VecDeque::new(),
            thief,
            doors,
            crates: VecDeque::new(),
            teleporter,
        };
        let mut dice = Dice::new(0);
        for _ in 0..GUARDS {
            game.hire(&mut dice);
        }
        game
    }

    /// Orders and changes come last, so that a save holds some that no step has acted on yet.
    pub fn play_a_tick(&mut self) {
        self.tick += 1;
        let mut dice = Dice::new(self.tick);
        self.crowd.step(STEP);
        let thief = self.move_thief();
        for index in 0..self.guards.len() {
            self.carry_across(index);
            self.think(index, thief);
        }
        self.change_guards(&mut dice);
        self.change_level(&mut dice);
    }

    fn anywhere(&self, dice: &mut Dice) -> Location {
        if dice.chance(0.3) {
            Location::new(LOFT, dice.point(LOFT_SIZE))
        } else {
            dice.point(self.size).into()
        }
    }

    fn traveller(dice: &mut Dice) -> Traveller {
        Traveller::new(dice.pick(&RADII)).able_to(dice.pick(&[0, CLIMB]))
    }

    fn hire(&mut self, dice: &mut Dice) {
        let at = self.anywhere(dice);
        let walker = self.crowd.add_traveller(at, Self::traveller(dice), Gait::new(dice.between(3.0, 6.0)));
        let machine = Machine::new(&BRAIN, dice.index(1 << 30) as u64);
        self.guards.push_back(Guard { walker: walker.unwrap(), machine, ticks_crossing: 0 });
    }

    fn move_thief(&mut self) -> Location {
        let outward = Vec2::from_angle(self.tick as f32 * STEP / 2.0) * 6.0;
        let at = Location::new(0, (outward + 8.0).into());
        self.crowd.move_body(self.thief, at, (outward.perp() / 2.0).into()).unwrap();
        at
    }

    fn carry_across(&mut self, index: usize) {
        let guard = &mut self.guards[index];
        let is_crossing = matches!(self.crowd.progress(guard.walker), Progress::AtLink | Progress::OnLink);
        guard.ticks_crossing = if is_crossing { guard.ticks_crossing + 1 } else { 0 };
        if guard.ticks_crossing == TICKS_AT_LINK {
            self.crowd.order(guard.walker, Order::EnterLink).unwrap();
        } else if guard.ticks_crossing == TICKS_AT_LINK + TICKS_ON_LINK {
            self.crowd.order(guard.walker, Order::LeaveLink).unwrap();
            guard.ticks_crossing = 0;
        }
    }

    fn think(&mut self, index: usize, thief: Location) {
        let Guard { walker, ref mut machine, .. } = self.guards[index];
        let state = self.crowd.get(walker).unwrap();
        let sees_thief = state.location.storey == thief.storey
            && distance(state.location.point, thief.point) < 3.0
            && self.crowd.mesh().is_clear(state.location.point, thief.point);
        let senses = [sees_thief, state.progress == Progress::Arrived, state.progress == Progress::Blocked];
        let mut actions = Vec::new();
        machine.think(&senses.map(Value::Bool)[..], &[], STEP.into(), |effect| {
            if let Effect::Action { action, arguments, .. } = effect {
                actions.push((action, arguments.to_vec()));
            }
        });
        for (action, arguments) in actions {
            let order = match (BRAIN.vocabulary().actions()[action.index()].name.as_str(), &arguments[..]) {
                ("visit", &[Value::Number(post)]) => {
                    Order::MoveTo { goal: self.anywhere(&mut Dice::new(post.to_bits().into())), within: 0.0 }
                }
                ("chase", []) => {
                    self.crowd.face(walker, thief.point);
                    Order::MoveTo { goal: thief, within: 1.5 }
                }
                ("sidestep", &[Value::Number(x), Value::Number(y)]) => Order::Steer([x, y]),
                ("knock", &[Value::Number(door)]) => {
                    let door = self.doors[door as usize % self.doors.len()];
                    self.crowd
                        .change(|world| world.set_open(door, world.is_open(door) == Some(false)))
                        .unwrap();
                    Order::Stop
                }
                ("stand", []) => Order::Stop,
                unknown => panic!("{unknown:?} is no action of the game"),
            };
            self.crowd.order(walker, order).unwrap();
        }
    }

    fn change_guards(&mut self, dice: &mut Dice) {
        let index = dice.index(self.guards.len());
        let walker = self.guards[index].walker;
        let order = match dice.index(100) {
            0..3 if self.guards.len() > GUARDS / 2 => {
                self.guards.remove(index);
                return self.crowd.remove(walker).unwrap();
            }
            3..6 => return self.hire(dice),
            6 => Order::Lift,
            7..10 => Order::Place { at: self.anywhere(dice), facing: dice.point(1.0) },
            10..12 => Order::SetTraveller(Self::traveller(dice)),
            12..14 => Order::SetGait(Gait::new(dice.between(3.0, 6.0)).turn_rate(dice.between(2.0, 9.0))),
            _ => return,
        };
        self.crowd.order(walker, order).unwrap();
    }

    fn change_level(&mut self, dice: &mut Dice) {
        let at = self.anywhere(dice);
        match dice.index(40) {
            0..4 => self.move_a_crate(dice),
            4 => {
                let link = Link::new(at, self.anywhere(dice)).cost(0.0);
                self.crowd.change(|world| {
                    world.remove_link(self.teleporter).unwrap();
                    self.teleporter = world.add_link(link).unwrap();
                });
            }
            _ => {}
        }
    }

    /// Half of the crates are in line with the pillars, and half are at an angle.
    pub fn move_a_crate(&mut self, dice: &mut Dice) {
        let at = self.anywhere(dice);
        let middle = Vec2::from(at.point);
        let shape = if dice.chance(0.5) {
            rectangle(middle.x.floor(), middle.y.floor(), 1.0, 1.0)
        } else {
            let corner = Vec2::from_angle(dice.below(3.0));
            [corner, corner.perp(), -corner, -corner.perp()].map(|offset| (middle + offset).to_array()).into()
        };
        self.crowd.change(|world| {
            self.crates.push_back(world.add_obstacle(at.storey, shape).unwrap());
            if self.crates.len() > CRATES {
                world.remove_obstacle(self.crates.remove(dice.index(CRATES)).unwrap()).unwrap();
            }
        });
    }

    /// It is made of what the public interface shows, so that it does not rest on saving.
    pub fn hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.crates, self.teleporter).hash(&mut hasher);
        for Guard { walker, machine, .. } in &self.guards {
            let state = self.crowd.get(*walker).unwrap();
            let vectors = [state.location.point, state.velocity, state.facing];
            for point in vectors.into_iter().chain(self.crowd.path(*walker)) {
                point.map(f32::to_bits).hash(&mut hasher);
            }
            (walker, state.location.storey, state.progress as u8).hash(&mut hasher);
            for crossing in self.crowd.crossings(*walker) {
                crossing.link.hash(&mut hasher);
            }
            for active in machine.innermost() {
                BRAIN.state_name(active).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    pub fn count(&self, progress: Progress) -> usize {
        self.crowd.walkers().filter(|(_, state)| state.progress == progress).count()
    }

    pub fn states(&self) -> impl Iterator<Item = &'static str> {
        self.guards.iter().flat_map(|guard| guard.machine.innermost()).map(|state| BRAIN.state_name(state))
    }
}
