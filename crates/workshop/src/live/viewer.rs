//! One person's part in a match.

use std::collections::VecDeque;

use hivestate_sim::{AgentId, Controls, Input, MatchEvent, Ticks};

/// Inputs wait in line, one for each tick, so that sending more moves nobody faster. This is room for jitter.
const MOST_INPUTS: usize = 8;

/// One person's part in a match: whom they play and watch, what they press, and what they have yet to be told.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Viewer {
    /// The agent that they play.
    pub agent: Option<AgentId>,
    /// The agent that they follow.
    pub watched: Option<AgentId>,
    /// Whether they may see what is in the host's files.
    pub is_owner: bool,
    pub(super) unsent_events: Vec<MatchEvent>,
    /// The number of the last input that has been played.
    pub(super) played: u32,
    /// How long they have had an agent in this match.
    pub(super) time_in_play: Ticks,
    /// The controls that the match was last given.
    pressing: Option<Controls>,
    waiting_inputs: VecDeque<NumberedInput>,
}

#[derive(Debug)]
struct NumberedInput {
    number: u32,
    controls: Controls,
}

impl Viewer {
    /// Forgets what belonged to the last match.
    pub fn begin_match(&mut self) {
        self.begin_connection();
        self.time_in_play = Ticks(0);
    }

    /// Forgets what belonged to the page as it was before a reload.
    pub fn begin_connection(&mut self) {
        self.forget_the_present();
        self.watched = None;
        self.played = 0;
    }

    /// Puts what they press in line for a coming tick.
    pub fn queue_input(&mut self, number: u32, controls: Controls) {
        self.waiting_inputs.push_back(NumberedInput { number, controls });
        if self.waiting_inputs.len() > MOST_INPUTS
            && let Some(mut oldest) = self.waiting_inputs.pop_front()
            && let Some(next) = self.waiting_inputs.front_mut()
        {
            // A tap in the input that gives way still counts.
            oldest.controls.update(next.controls);
            next.controls = oldest.controls;
        }
    }

    /// What they press for the coming tick, unless the match knows that already.
    pub fn next_input(&mut self) -> Option<Input> {
        self.next_input_unless(|_| false)
    }

    /// They are there for the coming tick. Only one who was there for a whole game can set a best time.
    pub fn attend_tick(&mut self) {
        if self.agent.is_some() {
            self.time_in_play = self.time_in_play + Ticks(1);
        }
    }

    /// In the past, hands that are off the keys let the match play as it was.
    pub(crate) fn next_input_in_the_past(&mut self) -> Option<Input> {
        self.next_input_unless(|controls| controls == Controls::default())
    }

    /// Plays another agent, or none, and gives the one that they played before.
    pub(crate) fn change_agent(&mut self, agent: Option<AgentId>) -> Option<AgentId> {
        self.pressing = None;
        std::mem::replace(&mut self.agent, agent)
    }

    /// For a jump to another tick.
    pub(crate) fn forget_the_present(&mut self) {
        if let Some(last) = self.waiting_inputs.back() {
            self.played = last.number;
        }
        self.waiting_inputs.clear();
        self.unsent_events.clear();
        self.pressing = None;
    }

    fn next_input_unless(&mut self, is_ignored: fn(Controls) -> bool) -> Option<Input> {
        let NumberedInput { number, controls } = self.waiting_inputs.pop_front()?;
        self.played = number;
        let agent = self.agent?;
        // A repeat is not worth recording.
        let is_repeat = self.pressing == Some(controls) && controls.pressed == 0;
        if is_repeat || is_ignored(controls) {
            return None;
        }
        self.pressing = Some(controls);
        Some(Input::Control(agent, controls))
    }
}
