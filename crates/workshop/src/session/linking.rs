//! Makes a link to the tick on show, and goes to the tick that a link is to.

use std::collections::VecDeque;

use hivestate_sim::{Input, InputError, Ticks};

use super::Workshop;
use super::debugger::Debugger;
use super::person::Person;
use crate::LiveMatch;
use crate::link::SharedMoment;
use crate::live::OWNER_ONLY;
use crate::protocol::ToolNotice;

const PLAYS_DIFFERENTLY: &str =
    "This match plays differently here than where the link was made, which may have been another release.";

/// What is left to do on the way to a link's tick.
pub(super) struct Retracing {
    inputs: VecDeque<(Ticks, Input)>,
    hash: String,
}

impl Retracing {
    /// Passes on what reached the shared match after the present tick.
    pub fn apply_due(&mut self, live: &mut LiveMatch) {
        let now = live.take.shown().now();
        while let Some((_, input)) = self.inputs.pop_front_if(|(tick, _)| *tick <= now) {
            // If the match refuses it, the hash tells.
            live.apply(input);
        }
    }

    pub fn arrive(self, live: &mut LiveMatch, person: &mut Person) {
        if live.take.shown().summary().hash != self.hash {
            person.remark(PLAYS_DIFFERENTLY);
        }
        // Whoever played an agent is not here to go on.
        for agent in live.take.piloted() {
            live.apply(Input::Pilot(agent, false));
        }
        // The brain to edit is the one that made the shared decision.
        for (mind, running) in live.minds.iter_mut().zip(live.take.shown().brains()) {
            mind.saved = running.clone();
        }
    }
}

pub(super) fn share_if_asked(debugger: &mut Debugger, person: &mut Person) {
    if debugger.is_travelling() || !std::mem::take(&mut debugger.owes_a_link) {
        return;
    }
    let live = &debugger.live;
    let link = if live.keeps_secrets_from(&person.viewer) {
        Err(OWNER_ONLY.into())
    } else {
        SharedMoment::of(&live.take, person.viewer.watched).and_then(|moment| moment.to_fragment())
    };
    match link {
        Ok(fragment) => person.notify(ToolNotice::Link { fragment }),
        Err(message) => person.notify(ToolNotice::NoLink { message }),
    }
}

impl Workshop {
    pub(super) fn open_link(&mut self, fragment: &str) -> Result<(), InputError> {
        let moment = SharedMoment::from_fragment(fragment)?;
        let game = self.catalog.game(&moment.game)?;
        let work_budget = self.catalog.launch().work_budget;
        let earlier = self.debugger.as_ref().map(|debugger| &debugger.live);
        let live =
            LiveMatch::of_link(game, &moment.setup(game)?, work_budget, earlier, &mut *self.person.memory)?;
        self.awaiting_files = None;
        self.begin(live);
        if let Some(debugger) = &mut self.debugger {
            debugger.open_at(moment.tick, moment.watched, &mut self.person);
            debugger.retracing = Some(Retracing { inputs: moment.inputs.into(), hash: moment.hash });
        }
        Ok(())
    }
}
