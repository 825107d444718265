//! Who hears of what. Everybody is told only what they did, felt or saw.

use hivestate_brain::Type::Thing;
use hivestate_brain::{Message, MessageId, ThingId};
use hivestate_sim::{AgentId, Audience, Game, Lexicon, Observation};

use super::{Chase, ChaseEvent};

const QUESTIONED: MessageId = MessageId::new(0);
const ASKED: MessageId = MessageId::new(1);
const FELL: MessageId = MessageId::new(2);

/// They are in the order of the identifiers above.
pub(super) fn add_events(words: &mut Lexicon<Chase>) {
    words.event(
        "questioned",
        &[("by", Thing)],
        "A student has asked you, a professor, a question. `by` is absent unless you had the student in view.",
    );
    words.event(
        "asked",
        &[("professor", Thing)],
        "You have asked a question, and cannot ask another for `student_rest_seconds`.",
    );
    words.event("fell", &[("who", Thing)], "You, or a professor in view, fell into a gap.");
}

impl Chase {
    pub(super) fn tell_of(&self, event: &ChaseEvent, audience: &mut Audience<Self>) {
        match *event {
            ChaseEvent::Question { agent, target, .. } => {
                let student = id_if_in_view(audience, target, agent);
                audience.tell(target, Message::new(QUESTIONED, &[student.into()]));
                audience.tell(agent, Message::new(ASKED, &[ThingId(target.0).into()]));
            }
            ChaseEvent::Fell { agent } => {
                for listener in (0..self.agents() as u32).map(AgentId) {
                    if let Some(professor) = id_if_in_view(audience, listener, agent) {
                        audience.tell(listener, Message::new(FELL, &[professor.into()]));
                    }
                }
            }
            _ => {}
        }
    }
}

fn id_if_in_view(audience: &Audience<Chase>, viewer: AgentId, other: AgentId) -> Option<ThingId> {
    let knows = audience.observation(viewer)?;
    // A student who has only just enrolled has observed nothing, and does not know even who it is.
    if knows.me.id != ThingId(viewer.0) {
        return None;
    }
    let seen = knows.thing(ThingId(other.0)).filter(|seen| seen.is_visible())?;
    Some(seen.id)
}
