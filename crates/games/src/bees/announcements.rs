//! Who hears of what. A bee is told only what it saw.

use hivestate_brain::{Message, MessageId, ThingId, Type};
use hivestate_sim::{AgentId, Audience, Lexicon};

use super::{Bees, BeesEvent};

const FLOWER_EMPTIED: MessageId = MessageId::new(0);

pub(super) fn add_events(words: &mut Lexicon<Bees>) {
    words.event(
        "flower_emptied",
        &[("at", Type::Point)],
        "A flower in sight has given its last pollen, to you or to another bee, and is gone.",
    );
}

impl Bees {
    pub(super) fn tell_of(&self, event: &BeesEvent, audience: &mut Audience<Self>) {
        let BeesEvent::FlowerEmptied { flower, at, .. } = *event else { return };
        self.bee_grid.nearest(at, self.settings.sight, self.bees.len(), |near| {
            let bee = AgentId(near.id);
            let seen = audience.observation(bee).and_then(|knows| knows.flowers.get(ThingId(flower)));
            if seen.is_some_and(|seen| seen.is_visible()) {
                audience.tell(bee, Message::new(FLOWER_EMPTIED, &[at.into()]));
            }
            true
        });
    }
}
