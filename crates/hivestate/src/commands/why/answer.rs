//! All that is known of the watched agent, before it is put into text or JSON.

use hivestate_brain::Brain;
use hivestate_sim::{Inspection, Source, Take, Ticks};

use super::reaching::Watched;

pub(super) struct Answer<'a> {
    pub take: &'a Take,
    pub agent_name: String,
    pub side: &'static str,
    /// The mind that thought. An edit may have replaced it since.
    pub mind: &'a Source,
    /// That mind, if it is a brain.
    pub brain: Option<Brain>,
    /// Its innermost states, or the state that a bot or a Rust mind reports.
    pub state: String,
    pub is_in_play: bool,
    pub inspection: Inspection,
    /// Sentences on why there is less to show than usual.
    pub notes: Vec<String>,
}

impl<'a> Answer<'a> {
    pub fn new(take: &'a Take, watched: Watched) -> Self {
        let shown = take.shown();
        let role = shown.agent(watched.agent).map(|(role, _)| role);
        let side = role.map_or(0, |role| role.side);
        let thinker = shown.inspection().and_then(|inspection| inspection.brain.as_ref());
        let mind = thinker.unwrap_or(&shown.brains()[side]);
        let mut answer = Self {
            take,
            agent_name: shown.agent_name(watched.agent),
            side: take.game().info.sides[side].name,
            mind,
            brain: take.game().compile(mind).ok(),
            state: shown.state(watched.agent),
            is_in_play: role.is_some_and(|role| role.life.is_some()),
            inspection: shown.inspection().cloned().unwrap_or_default(),
            notes: Vec::new(),
        };
        answer.notes.extend(answer.note_on_life(watched));
        answer.notes.extend(answer.note_on_mind(watched));
        answer.notes.extend(answer.note_on_places());
        if *mind != shown.brains()[side] {
            answer.notes.push(
                "The brain has been edited since this think. The lines are those of the old one.".into(),
            );
        }
        answer
    }

    pub fn now(&self) -> Ticks {
        self.take.shown().now()
    }

    fn note_on_life(&self, watched: Watched) -> Option<String> {
        let has_thought = self.inspection.tick.is_some();
        let note = match (self.is_in_play, has_thought, watched.last_in_play) {
            (true, true, _) => return None,
            (true, false, _) => "It has no think to show yet. Ask about a later tick.".into(),
            (false, true, _) => "It has gone out of play since this think.".into(),
            (false, false, Some(tick)) => {
                format!("It is out of play, so it does not think. For its last think, give --at {}.", tick.0)
            }
            (false, false, None) => "It has not been in play yet, so it has not thought.".into(),
        };
        Some(note)
    }

    /// Places are often chosen only once, as a state is entered, and that tick would be hard to find.
    fn note_on_places(&self) -> Option<String> {
        let tick = self.inspection.last_drawing_tick.filter(|&tick| Some(tick) != self.inspection.tick)?;
        Some(format!(
            "It last chose among places, or marked any, on tick {tick}. To see them, give --at {}.",
            tick + 1
        ))
    }

    fn note_on_mind(&self, watched: Watched) -> Option<String> {
        let Inspection { tick, explanation, bot, .. } = &self.inspection;
        if tick.is_none() || explanation.is_some() || bot.is_some() {
            return None;
        }
        if self.mind.is_brain() || self.mind.is_bot() || self.take.piloted().contains(&watched.agent) {
            return Some("A person plays this agent, so there are no reasons to show.".into());
        }
        Some(
            "This mind is written in Rust, and gave no reasons. It can give them from its explain() method."
                .into(),
        )
    }
}
