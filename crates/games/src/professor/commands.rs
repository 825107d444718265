//! What students and professors can intend.

use std::mem::discriminant;

use hivestate_brain::Message;
use hivestate_nav::Point;
use hivestate_sim::{AgentId, Refusal};

use super::state::{DatedPlace, Who, who};
use super::vocabulary::{ALL_CLEAR, PING, UPDATE};
use super::{Chase, ChaseEvent};

/// What anybody can intend. All but a jump last until another replaces them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Take the shortest path to a point, or to the nearest that can be reached.
    MoveTo(Point),
    /// The same, but stop at talking distance.
    Follow(Point),
    /// Keep going in a direction, with no path. A length of 1 is full speed.
    Head(Point),
    /// Stroll from one random place to another.
    Wander,
    /// Run from a point, to somewhere with room to run on.
    Flee(Point),
    /// Stand and think about homework.
    Ponder,
    /// Stand still.
    Stop,
    /// Jump. Only a professor can.
    Jump,
}

impl Chase {
    pub(super) fn note_command(&mut self, agent: AgentId, command: Command) -> Result<(), Refusal> {
        match (command, who(agent)) {
            (Command::Jump, Who::Student(_)) => return Err(Refusal("students cannot jump")),
            (Command::Jump, Who::Professor(seat)) => {
                self.professors[seat].wants_to_jump = true;
                return Ok(());
            }
            (Command::MoveTo(at) | Command::Follow(at) | Command::Head(at) | Command::Flee(at), _) => {
                Refusal::unless_finite(at)?;
            }
            _ => {}
        }
        let movement = self.movement(agent);
        let is_another_kind_of_move = discriminant(&movement.order) != discriminant(&command);
        if is_another_kind_of_move {
            movement.picked = None;
        }
        movement.order = command;
        Ok(())
    }

    /// The rules do not act on what students tell each other. They only show it.
    pub(super) fn note_message(&mut self, agent: AgentId, message: &Message) {
        let Who::Student(index) = who(agent) else { return };
        let Some(at) = message.value(0).point() else { return };
        let group = self.students[index].group;
        let mark = &mut self.marks[group as usize - 1];
        match message.id() {
            PING => {
                *mark = Some(DatedPlace { at, since: self.now });
                self.unreported.push(ChaseEvent::Ping { agent, group, at });
            }
            UPDATE => *mark = Some(DatedPlace { at, since: self.now }),
            ALL_CLEAR => {
                let is_elsewhere =
                    |mark: DatedPlace| crate::distance(mark.at, at) > self.settings.question_range;
                if !mark.is_some_and(is_elsewhere) {
                    *mark = None;
                }
                self.unreported.push(ChaseEvent::AllClear { agent, group, at });
            }
            _ => {}
        }
    }
}
