//! What an agent can intend, and the checks that each intent must pass.

use glam::Vec2;
use hivestate_brain::ThingId;
use hivestate_nav::Point;
use hivestate_sim::{AgentId, Observation, Refusal, Seen};

use super::state::Motion;
use super::{Ctf, CtfObservation, CtfSettings, Details, Kind, Mood, Scoring};

/// What an agent can intend. A move lasts until another replaces it; the rest are for one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Go to a point, or to the nearest that can be reached.
    MoveTo(Point),
    /// Go to where a thing was last seen. Of an agent, stop within sword's reach.
    Pursue(ThingId),
    /// Keep going in a direction, with no path. A length of 1 is full speed.
    Head(Point),
    /// Go to a random place.
    Wander,
    /// Run from a point, to somewhere with room to run on.
    Flee(Point),
    /// Stand still.
    Stop,
    /// Swing at an enemy in range, as soon as the last swing is over.
    Attack(ThingId),
    /// Pick up an item or a flag in reach.
    Collect(ThingId),
    /// Put down a kit, a power-up or the flag.
    Drop(Kind),
    /// Use up a kit or a power-up.
    Use(Kind),
    /// Let teammates know that this agent is going for an item. It lasts, like a move.
    Claim(ThingId),
    /// Give up the claim.
    Release,
    /// Show a mood.
    SetMood(Mood),
    /// Stand still, and turn to look at a point. It is a move, and lasts like any other.
    Face(Point),
}

pub(super) const CAGED: Refusal = Refusal("it is in a cage");

impl Command {
    pub(super) fn ending(&self) -> Option<Self> {
        match self {
            Self::MoveTo(_)
            | Self::Pursue(_)
            | Self::Head(_)
            | Self::Wander
            | Self::Flee(_)
            | Self::Face(_) => Some(Self::Stop),
            Self::Claim(_) => Some(Self::Release),
            _ => None,
        }
    }
}

impl Ctf {
    /// Checks a command against what the agent knows, so that a refusal gives no secret away.
    pub(super) fn note_command(
        &mut self,
        agent: AgentId,
        knows: &CtfObservation,
        command: Command,
    ) -> Result<(), Refusal> {
        let settings = &self.settings;
        let fighter = &mut self.fighters[agent.index()];
        let intent = &mut fighter.intent;
        match command {
            Command::MoveTo(goal) => {
                intent.motion = Some(Motion::Reach { goal: Refusal::unless_finite(goal)?, within: 0.0 });
            }
            Command::Pursue(thing) => {
                let thing = known(knows, thing)?;
                intent.motion = Some(pursuit(thing, settings));
                intent.target = Some(thing.position);
            }
            Command::Head(direction) => {
                intent.motion = Some(Motion::Head(Refusal::unless_finite(direction)?));
            }
            Command::Wander => intent.motion = Some(Motion::Wander),
            Command::Flee(threat) => intent.motion = Some(Motion::Flee(Refusal::unless_finite(threat)?)),
            Command::Face(place) => intent.motion = Some(Motion::Face(Refusal::unless_finite(place)?)),
            Command::Stop => intent.motion = Some(Motion::Stop),
            Command::Attack(thing) => {
                let target = known(knows, thing)?;
                Refusal::unless(
                    target.details.kind == Kind::Fighter && !target.details.ours,
                    "that is not an enemy",
                )?;
                Refusal::unless(target.is_visible() && target.details.in_range, "it is out of range")?;
                intent.attack = Some(AgentId(thing.0));
                intent.target = Some(target.position);
            }
            Command::Collect(thing) => {
                check_collect(knows, known(knows, thing)?, settings.scoring)?;
                intent.collect = Some(thing);
            }
            Command::Drop(kind) => {
                Refusal::unless(knows.holds(kind), "you do not have one")?;
                intent.drop = Some(kind);
            }
            Command::Use(kind) => {
                Refusal::unless(Kind::ITEMS.contains(&kind), "only a kit or a power-up can be used")?;
                Refusal::unless(knows.holds(kind), "you do not have one")?;
                Refusal::unless(kind != Kind::Kit || fighter.hp < settings.hp, "you are not hurt")?;
                if kind == Kind::Kit {
                    intent.use_kit = true;
                } else {
                    intent.use_power_up = true;
                }
            }
            Command::Claim(thing) => {
                let kind = known(knows, thing)?.details.kind;
                Refusal::unless(Kind::ITEMS.contains(&kind), "only an item can be claimed")?;
                intent.claim = Some(command);
            }
            Command::Release => intent.claim = Some(command),
            Command::SetMood(mood) => {
                Refusal::unless(mood != Mood::Dead, "the living cannot play dead")?;
                fighter.mood = mood;
            }
        }
        Ok(())
    }
}

fn pursuit(thing: &Seen<Details>, settings: &CtfSettings) -> Motion {
    // Aiming a little ahead makes up for braking, which would keep a runner just out of reach.
    const LEAD_SECONDS: f32 = 0.2;
    let goal = Point::from(Vec2::from(thing.position) + Vec2::from(thing.details.velocity) * LEAD_SECONDS);
    let keeps_distance = thing.details.kind == Kind::Fighter && thing.is_visible();
    let within = if keeps_distance { 0.8 * settings.attack_range } else { 0.0 };
    // A pursuer swerves round a foe who charges at it. If it looked where it ran, it would show that foe its back.
    if keeps_distance && settings.field_of_view < 360.0 {
        return Motion::Stalk { goal, within, quarry: thing.position };
    }
    Motion::Reach { goal, within }
}

/// Whether somebody else has the thing is left for later: its carrier may yet drop it on this tick.
fn check_collect(knows: &CtfObservation, thing: &Seen<Details>, scoring: Scoring) -> Result<(), Refusal> {
    Refusal::unless(thing.details.kind != Kind::Fighter, "only an item or a flag can be collected")?;
    Refusal::unless(thing.is_visible() && thing.details.in_reach, "it is out of reach")?;
    let is_own_flag = thing.details.kind == Kind::Flag && thing.details.ours;
    Refusal::unless(!is_own_flag || scoring == Scoring::Hold, "your own flag goes home when you touch it")?;
    if thing.details.caged {
        return Err(CAGED);
    }
    Refusal::unless(thing.details.carrier != Some(knows.me.id), "you have it already")
}

fn known(knows: &CtfObservation, thing: ThingId) -> Result<&Seen<Details>, Refusal> {
    knows.thing(thing).ok_or(Refusal("you do not know where that is"))
}
