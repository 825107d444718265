//! What a bee can intend, and the checks that each intent must pass.

use glam::Vec2;
use hivestate_brain::ThingId;
use hivestate_nav::Point;
use hivestate_nav::steering::Wander;
use hivestate_sim::{AgentId, Refusal};

use super::state::{Course, Gathering};
use super::{Bees, BeesObservation};

/// What a bee can intend. A flight lasts until another replaces it, and gathering until the flower is empty.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Fly to a point, or the nearest point of the field, and slow down on the way in.
    FlyTo(Point),
    /// Fly in aimless curves, within the field.
    Wander,
    /// Brake and hang in the air. With `steer_by_force`, only stop steering.
    Hover,
    /// Work on a flower in reach.
    Gather(ThingId),
    /// Leave off gathering.
    StopGathering,
    /// Put the load in the hive.
    Deposit,
    /// Push with this force, cut to `max_force`.
    Steer(Point),
}

impl Command {
    pub(super) fn ending(&self) -> Option<Self> {
        match self {
            Self::FlyTo(_) | Self::Wander | Self::Steer(_) => Some(Self::Hover),
            Self::Gather(_) => Some(Self::StopGathering),
            Self::Hover | Self::StopGathering | Self::Deposit => None,
        }
    }
}

impl Bees {
    pub(super) fn note_command(
        &mut self,
        agent: AgentId,
        knows: &BeesObservation,
        command: Command,
    ) -> Result<(), Refusal> {
        let bee = &mut self.bees[agent.index()];
        match command {
            Command::FlyTo(_) | Command::Wander if self.settings.steer_by_force => {
                return Err(Refusal("with `steer_by_force`, a bee flies only by `steer(force)`"));
            }
            Command::Steer(force) => {
                let force = Refusal::unless_finite(force)?;
                bee.course = Course::Steer(cut_to(force, self.settings.max_force));
            }
            Command::FlyTo(goal) => {
                let [x, y] = Refusal::unless_finite(goal)?;
                let [width, height] = self.settings.field();
                bee.course = Course::To([x.clamp(0.0, width), y.clamp(0.0, height)]);
            }
            Command::Wander if matches!(bee.course, Course::Wander(_)) => {}
            Command::Wander => bee.course = Course::Wander(Wander::default()),
            Command::Hover => bee.course = Course::Hover,
            Command::Gather(flower) => {
                let seen = knows.flowers.get(flower).ok_or(Refusal("that is no flower that you know of"))?;
                Refusal::unless(seen.is_visible() && seen.details.in_reach, "it is out of reach")?;
                Refusal::unless(!knows.is_full, "you can carry no more")?;
                if bee.gathering.is_none_or(|current| current.flower != flower) {
                    bee.gathering = Some(Gathering { flower, ticks: 0 });
                }
            }
            Command::StopGathering => bee.gathering = None,
            Command::Deposit => {
                Refusal::unless(knows.is_at_hive, "you are not at the hive")?;
                Refusal::unless(bee.load > 0, "you carry nothing")?;
                bee.is_depositing = true;
            }
        }
        Ok(())
    }
}

/// The sum is done in `f64`, where the square of a huge force does not overflow.
fn cut_to(force: Point, most: f32) -> Point {
    Vec2::from(force).as_dvec2().clamp_length_max(most.into()).as_vec2().into()
}
