//! A level as a world in which doors open and links are taken.

use hivestate_nav::{Floor, NavMesh, NavWorld, ObstacleId};

use crate::{Level, LevelError, Link};

impl Level {
    /// Where agents can walk, with a mesh for each of these radii, and with the level's doors and links.
    ///
    /// It also gives a handle for each of [`doors`](Self::doors), in the same order. Each door is as it starts.
    ///
    /// For sight that crosses gaps and follows the doors, add a mesh of the ground and the walls alone, as below.
    /// [`transparent`](Self::transparent) will not do, since it has the shut doors for walls.
    ///
    /// ```
    /// use hivestate_level::Level;
    /// use hivestate_nav::{Floor, NavMesh, Pathfinder, Traveller};
    ///
    /// let level = Level::parse("size = [9, 3]\ndoors = [{ name = 'north', shape = [[4, 0], [5, 3]] }]")?;
    /// let (mut world, doors) = level.nav_world(&[0.4])?;
    /// world.add_mesh(0, NavMesh::new(&Floor::new(level.ground.clone(), level.walls.clone()), 0.0)?)?;
    /// world.set_open(doors[0], true)?;
    /// assert!(world.mesh(0, 0.0).is_some_and(|sight| sight.is_clear([1.0, 1.0], [8.0, 1.0])));
    /// let mut finder = Pathfinder::default();
    /// let path = finder.find_in(&world, [1.0, 1.0], [8.0, 1.0], Traveller::new(0.4));
    /// assert!(path.is_some_and(|path| path.is_complete()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nav_world(&self, radii: &[f32]) -> Result<(NavWorld, Vec<ObstacleId>), LevelError> {
        let Some((&first, others)) = radii.split_first() else {
            return Err(LevelError::new("a world needs the radius of at least one kind of agent"));
        };
        let floor = self.walkable_without_doors();
        let mut world = NavWorld::new(NavMesh::new(&floor, first).map_err(to_error)?);
        for &radius in others {
            if world.mesh(0, radius).is_none() {
                world.add_mesh(0, NavMesh::new(&floor, radius).map_err(to_error)?).map_err(to_error)?;
            }
        }
        let shapes = self.doors.iter().map(|door| door.shape.clone()).collect();
        let handles = world.add_obstacles(0, shapes).map_err(to_error)?;
        for (door, &handle) in self.doors.iter().zip(&handles) {
            world.set_open(handle, door.is_open).map_err(to_error)?;
        }
        self.add_links_to(&mut world)?;
        Ok((world, handles))
    }

    /// The floor and the links as they start. It is quicker to build, since its doors cannot change.
    pub(crate) fn fixed_world(&self, radius: f32) -> Result<NavWorld, LevelError> {
        let mut world = NavWorld::new(NavMesh::new(&self.walkable(), radius).map_err(to_error)?);
        self.add_links_to(&mut world)?;
        Ok(world)
    }

    pub(crate) fn walkable_without_doors(&self) -> Floor {
        Floor::new(self.ground.clone(), [&self.walls[..], &self.gaps].concat())
    }

    fn add_links_to(&self, world: &mut NavWorld) -> Result<(), LevelError> {
        for link in &self.links {
            world
                .add_link(link.into())
                .map_err(|error| LevelError::at(link.span.clone(), error.to_string()))?;
        }
        Ok(())
    }
}

/// The same link on storey 0, open to every agent.
impl From<&Link> for hivestate_nav::Link {
    fn from(link: &Link) -> Self {
        let one_way = Self::new(link.from, link.to).cost(link.cost);
        if link.is_both_ways { one_way.both_ways() } else { one_way }
    }
}

fn to_error(error: impl ToString) -> LevelError {
    LevelError::new(error.to_string())
}
