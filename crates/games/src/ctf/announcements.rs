//! Who hears of what. An agent is told what it saw or felt, and what the scoreboard shows to all.

use hivestate_brain::Type::{Bool, Number, Point, Thing};
use hivestate_brain::{Message, MessageId, ThingId, Value};
use hivestate_sim::{AgentId, Audience, Lexicon, Observation, Seen};

use super::{Ctf, CtfEvent, CtfObservation, Details, Kind, Scoring, Team};
use crate::count;

const HIT: MessageId = MessageId::new(0);
const TEAMMATE_DIED: MessageId = MessageId::new(1);
const ENEMY_DIED: MessageId = MessageId::new(2);
const RESPAWNED: MessageId = MessageId::new(3);
const FLAG_TAKEN: MessageId = MessageId::new(4);
const FLAG_DROPPED: MessageId = MessageId::new(5);
const FLAG_RETURNED: MessageId = MessageId::new(6);
const FLAG_CAPTURED: MessageId = MessageId::new(7);
const FLAG_MOVED: MessageId = MessageId::new(8);

/// They are in the order of the identifiers above.
pub(super) fn add_events(words: &mut Lexicon<Ctf>) {
    words.event("hit", &[("by", Thing)], "An enemy has hit you. `by` is absent unless you had it in view.");
    words.event(
        "teammate_died",
        &[("number", Number), ("at", Point)],
        "A teammate has died, anywhere. `at` is absent unless you had it in view.",
    );
    words.event("enemy_died", &[("number", Number), ("at", Point)], "An enemy in view has died.");
    words.event(
        "respawned",
        &[("died_at", Point), ("killer", Number)],
        "You are back, after the enemy of this number killed you there. The dead hear nothing else.",
    );
    words.event(
        "flag_taken",
        &[("ours", Bool), ("by", Thing)],
        "A flag that was home or in view has been picked up. `ours` says that it is your team's flag. `by` is absent \
         unless you had the taker in view. With `quiet_thefts`, your own flag has to be in view.",
    );
    words.event(
        "flag_dropped",
        &[("ours", Bool), ("at", Point)],
        "A flag in view has been dropped. With `scoring=hold`, so has one that is now home.",
    );
    words.event("flag_returned", &[("ours", Bool)], "A dropped flag has gone home, from anywhere.");
    words.event(
        "flag_captured",
        &[("ours", Bool)],
        "A flag has been carried into its enemy's base, for a point.",
    );
    words.event(
        "flag_moved",
        &[("ours", Bool)],
        "A flag has a new stand or plate, after a capture or a wrong plate. All that was known of it is out of date.",
    );
}

impl Ctf {
    pub(super) fn tell_of(&self, event: &CtfEvent, audience: &mut Audience<Self>) {
        match *event {
            CtfEvent::Hit { agent, target, .. } => {
                self.tell(target, audience, |knows| Some(Message::new(HIT, &[id_if_in_view(knows, agent)])));
            }
            CtfEvent::Died { agent, .. } => self.tell_all(audience, |knows| self.death(knows, agent)),
            CtfEvent::Respawned { agent } => self.tell_of_respawn(agent, audience),
            CtfEvent::FlagTaken { agent, flag } => self.tell_all(audience, |knows| {
                if !self.notices_theft(knows, flag) {
                    return None;
                }
                Some(Message::new(FLAG_TAKEN, &[is_ours(knows, flag), id_if_in_view(knows, agent)]))
            }),
            CtfEvent::FlagDropped { flag, .. } => self.tell_all(audience, |knows| {
                let at = match flag_in_view(knows, flag) {
                    Some(seen) => seen.position,
                    None if self.settings.scoring == Scoring::Hold && self.is_flag_home(flag) => {
                        self.home_of_flag(flag)
                    }
                    None => return None,
                };
                Some(Message::new(FLAG_DROPPED, &[is_ours(knows, flag), at.into()]))
            }),
            CtfEvent::FlagReturned { flag, .. } => {
                self.tell_all(audience, |knows| Some(Message::new(FLAG_RETURNED, &[is_ours(knows, flag)])));
            }
            CtfEvent::Scored { agent: Some(_), team } => self.tell_of_capture(team.enemy(), audience),
            CtfEvent::Alarm { flag, .. } => self.tell_of_move(flag, audience),
            _ => {}
        }
    }

    fn tell_of_capture(&self, flag: Team, audience: &mut Audience<Self>) {
        self.tell_all(audience, |knows| Some(Message::new(FLAG_CAPTURED, &[is_ours(knows, flag)])));
        if self.has_hideouts() {
            self.tell_of_move(flag, audience);
        }
    }

    fn tell_of_move(&self, flag: Team, audience: &mut Audience<Self>) {
        self.tell_all(audience, |knows| Some(Message::new(FLAG_MOVED, &[is_ours(knows, flag)])));
    }

    fn tell_all(&self, audience: &mut Audience<Self>, news_for: impl Fn(&CtfObservation) -> Option<Message>) {
        for listener in self.agent_ids() {
            self.tell(listener, audience, &news_for);
        }
    }

    fn tell(
        &self,
        listener: AgentId,
        audience: &mut Audience<Self>,
        news_for: impl Fn(&CtfObservation) -> Option<Message>,
    ) {
        // One who has only just respawned was not there, and its observation is that of its last life.
        if self.fighter(listener).spawned_at == self.now {
            return;
        }
        if let Some(news) = audience.observation(listener).and_then(news_for) {
            audience.tell(listener, news);
        }
    }

    fn tell_of_respawn(&self, agent: AgentId, audience: &mut Audience<Self>) {
        let died_at = audience.observation(agent).map(Observation::here);
        let killer = self.fighter(agent).killed_by.map(|killer| count(self.fighter(killer).number()));
        audience.tell(agent, Message::new(RESPAWNED, &[died_at.into(), killer.into()]));
    }

    /// Whoever knows from afar whether a flag is home also notices when it leaves.
    fn notices_theft(&self, knows: &CtfObservation, flag: Team) -> bool {
        let is_told = if flag == knows.team {
            knows.own_flag_home && !self.settings.quiet_thefts
        } else {
            knows.enemy_flag_home
        };
        is_told || flag_in_view(knows, flag).is_some()
    }

    fn death(&self, knows: &CtfObservation, dead: AgentId) -> Option<Message> {
        let number = count(self.fighter(dead).number());
        let at = in_view(knows, ThingId(dead.0)).map(|seen| seen.position);
        if Team::of(dead) == knows.team {
            Some(Message::new(TEAMMATE_DIED, &[number, at.into()]))
        } else {
            Some(Message::new(ENEMY_DIED, &[number, at?.into()]))
        }
    }
}

fn in_view(knows: &CtfObservation, thing: ThingId) -> Option<&Seen<Details>> {
    knows.thing(thing).filter(|seen| seen.is_visible())
}

fn flag_in_view(knows: &CtfObservation, flag: Team) -> Option<&Seen<Details>> {
    in_view(knows, Kind::Flag.thing(flag.index()))
}

fn id_if_in_view(knows: &CtfObservation, agent: AgentId) -> Value {
    in_view(knows, ThingId(agent.0)).map(|seen| seen.id).into()
}

fn is_ours(knows: &CtfObservation, flag: Team) -> Value {
    (flag == knows.team).into()
}
