//! One page's breaks on a probe. The game tests its thinks as it makes them, and the page tests the past as it plays.

use std::collections::BTreeMap;
use std::sync::Arc;

use hivestate_brain::Brain;
use hivestate_probe::viewing::{self, BreakTest, Edition, Hit, Playhead, Remote};
use hivestate_sim::AgentId;

use super::Page;
use crate::protocol::{NodeBreak, PlacedBreak};
use crate::session::breaks::Breaks;

#[derive(Default)]
pub struct PageBreaks {
    /// They are placed in the brains that are on show.
    asked: Breaks,
    /// What they were last worked out for. There is none while that is still to do.
    circumstances: Option<Circumstances>,
    /// There are none while the drawer is closed.
    in_force: Option<Arc<InForce>>,
    /// By edition.
    tests: BTreeMap<u32, BreakTest>,
}

#[derive(PartialEq)]
struct Circumstances {
    editions: Vec<u32>,
    watched: Option<AgentId>,
    is_drawer_open: bool,
}

struct InForce {
    breaks: Breaks,
    /// The names of the brains, by side.
    sides: Vec<String>,
    watched: Option<AgentId>,
}

impl PageBreaks {
    pub fn set(&mut self, states: Vec<(usize, String)>, nodes: Vec<NodeBreak>, is_for_watched_only: bool) {
        self.asked.set(states, nodes, is_for_watched_only);
        self.circumstances = None;
    }

    pub fn nodes(&self) -> Vec<PlacedBreak> {
        self.asked.nodes().to_vec()
    }

    /// Brings the breaks up to date with the brains on show and with the page, and tells the game of any change.
    pub fn keep_up(&mut self, brains: &[Arc<Edition>], page: &Page, game: Option<&Remote>) {
        let circumstances = Some(Circumstances {
            editions: brains.iter().map(|edition| edition.number).collect(),
            watched: page.watched,
            is_drawer_open: page.is_drawer_open,
        });
        if self.circumstances == circumstances {
            return;
        }
        self.circumstances = circumstances;
        self.tests.clear();
        self.in_force = None;
        if page.is_drawer_open && !self.asked.is_empty() {
            self.asked.place_nodes(brains.iter().map(|edition| Some(edition.brain.clone())).collect());
            let sides = brains.iter().map(|edition| edition.name.clone()).collect();
            self.in_force =
                Some(Arc::new(InForce { breaks: self.asked.clone(), sides, watched: page.watched }));
        }
        if let Some(game) = game {
            game.set_breaks(self.in_force.clone().map(|breaks| breaks as _));
        }
    }

    /// Moves the playhead on to its next frame, which has this number, and gives the first hit there.
    pub fn play_frame(&mut self, playhead: &mut Playhead, frame: u32) -> Option<Hit> {
        let Some(in_force) = &self.in_force else {
            playhead.go_to(frame);
            return None;
        };
        let (agent, deed) = playhead.play_frame(|edition, agent, step| {
            let test = self.tests.entry(edition.number);
            test.or_insert_with(|| viewing::Breaks::in_brain(&**in_force, &edition.name, &edition.brain))(
                agent, step,
            )
        })?;
        Some(Hit { frame, agent, text: format!("{} {deed}", playhead.agent_name(agent)?) })
    }
}

impl viewing::Breaks for InForce {
    fn in_brain(&self, name: &str, brain: &Brain) -> BreakTest {
        let Some(side) = self.sides.iter().position(|known| known == name) else {
            return Box::new(|_, _| None);
        };
        let mut brains = vec![None; side];
        brains.push(Some(brain.clone()));
        let mut breaks = self.breaks.clone();
        breaks.place_nodes(brains);
        let watched = self.watched;
        Box::new(
            move |agent, step| {
                if breaks.heeds(agent, watched) { breaks.deed_to_break_at(side, step) } else { None }
            },
        )
    }
}
