//! One match as a learner has it: rows of numbers out, and rows of choices in.

use std::collections::BTreeMap;

use hivestate_brain::Senses;
use hivestate_sim::{AgentId, InputError, Runner, ShouldStop, Ticks};
use serde_json::{Value as Json, json};

use super::encoding::{Column, Command};
use crate::playing::answer;

/// A side whose agents the learner controls.
#[derive(Clone, Copy)]
pub struct LearningSide {
    pub side: usize,
    /// Each of its agents takes one row, until the rows run out.
    pub rows: usize,
}

/// The shape of the arrays of observations and actions.
pub struct Layout {
    pub sides: Vec<LearningSide>,
    pub columns: Vec<Column>,
    /// An action picks one command from each menu. If that command is about something absent, the
    /// menu's first command is given in its place.
    pub menus: Vec<Vec<Command>>,
    pub ticks_per_step: u32,
}

impl Layout {
    pub fn rows(&self) -> usize {
        self.rows_before(self.sides.len())
    }

    /// How many numbers a row of observations has: one that says whether the agent can act, and then the columns.
    pub fn row_width(&self) -> usize {
        1 + self.columns.len()
    }

    /// How many rows belong to the learning sides that come before this position in `sides`.
    fn rows_before(&self, position: usize) -> usize {
        self.sides[..position].iter().map(|side| side.rows).sum()
    }

    /// The commands that one agent's picks stand for, as a bot would send them.
    fn commands(&self, picks: &[u8], senses: &dyn Senses) -> Vec<Json> {
        let commands = self.menus.iter().zip(picks).filter_map(|(menu, &pick)| {
            let picked = menu.get(usize::from(pick))?;
            picked.to_json(senses).or_else(|| menu[0].to_json(senses))
        });
        commands.collect()
    }

    /// The same for its messages.
    fn messages(&self, picks: &[u8], senses: &dyn Senses) -> Vec<Json> {
        let picked = self.menus.iter().zip(picks).filter_map(|(menu, &pick)| menu.get(usize::from(pick)));
        picked.filter_map(|command| command.message_to_json(senses)).collect()
    }
}

pub struct Episode {
    pub runner: Runner,
    /// For each agent that has been born, its row, if it has one.
    rows: Vec<Option<usize>>,
    /// For each side that learns, how many of its rows have an agent.
    born: Vec<usize>,
}

impl Episode {
    /// Plays until a learner has something to decide, as when the first bee is born.
    pub fn start(runner: Runner, layout: &Layout, should_stop: ShouldStop) -> Result<Self, InputError> {
        /// If no agent has been born by then, these settings will never give one.
        const LONGEST_WAIT: Ticks = Ticks(3600 * Ticks::SECOND.0);
        let mut episode = Self { runner, rows: Vec::new(), born: vec![0; layout.sides.len()] };
        while !episode.is_anybody_due(layout) || episode.runner.is_over() {
            let playing = episode.runner.playing();
            if playing.is_over() || playing.now() > LONGEST_WAIT {
                return Err(InputError::new(
                    "with these settings, the match ends before any of your agents can act",
                ));
            }
            episode.runner.tick_unless(should_stop)?;
        }
        Ok(episode)
    }

    /// The commands are given again on each tick, so that a swing or a grab happens as soon as it can.
    pub fn step(
        &mut self,
        layout: &Layout,
        actions: &[u8],
        should_stop: ShouldStop,
    ) -> Result<(), InputError> {
        let mut orders = Vec::new();
        for &LearningSide { side, .. } in &layout.sides {
            let mut agents = Vec::new();
            self.runner.playing_mut().sense(side, &mut |agent, senses| {
                let Some(row) = self.rows[agent.index()] else { return };
                let picks = &actions[row * layout.menus.len()..];
                let mut order = json!({ "id": agent, "commands": layout.commands(picks, senses) });
                let messages = layout.messages(picks, senses);
                if !messages.is_empty() {
                    order["tell"] = messages.into();
                }
                agents.push(order);
            });
            orders.push((side, json!(agents).to_string()));
        }
        for _ in 0..layout.ticks_per_step {
            if self.runner.is_over() {
                break;
            }
            for (side, agents) in &orders {
                let line = format!(r#"{{"tick":{},"agents":{agents}}}"#, self.runner.playing().now().0);
                answer(&mut self.runner, *side, line)?;
            }
            self.runner.tick_unless(should_stop)?;
        }
        while !self.is_anybody_due(layout) && self.is_anybody_alive() && !self.runner.is_over() {
            self.runner.tick_unless(should_stop)?;
        }
        Ok(())
    }

    /// The first number of a row is 1 for an agent that can act. Any other row stays as it is.
    pub fn observe(&mut self, layout: &Layout, numbers: &mut [f32]) {
        let needs_messages = layout.columns.iter().any(Column::needs_messages);
        for &LearningSide { side, .. } in &layout.sides {
            let mut inboxes = BTreeMap::new();
            if needs_messages {
                self.runner.playing_mut().hear(side, &mut |agent, messages| {
                    inboxes.insert(agent.index(), messages.to_vec());
                });
            }
            self.runner.playing_mut().sense(side, &mut |agent, senses| {
                let Some(row) = self.rows[agent.index()] else { return };
                let heard = inboxes.get(&agent.index()).map_or(&[][..], Vec::as_slice);
                let start = row * layout.row_width();
                numbers[start] = 1.0;
                for (number, column) in numbers[start + 1..].iter_mut().zip(&layout.columns) {
                    *number = column.read(senses, heard);
                }
            });
        }
    }

    /// The numbers that `_batch_env.py` reads after each step: whether the match has ended, whether the time
    /// limit ended it, its tick, each side's score, and how many rows each learning side has in use.
    pub fn status(&self) -> impl Iterator<Item = f64> {
        let playing = self.runner.playing();
        let is_cut_short = self.runner.setup().limit.is_some_and(|limit| playing.now() >= limit);
        let scores = (0..self.runner.game().info.sides.len()).map(|side| playing.score(side));
        let rows_in_use = self.born.iter().map(|&born| born as f64);
        let progress = [playing.is_over().into(), is_cut_short.into(), playing.now().0.into()];
        progress.into_iter().chain(scores).chain(rows_in_use)
    }

    fn is_anybody_due(&mut self, layout: &Layout) -> bool {
        self.note_births(layout);
        let mut is_due = false;
        for &LearningSide { side, .. } in &layout.sides {
            self.runner.playing_mut().sense(side, &mut |_, _| is_due = true);
        }
        is_due
    }

    fn is_anybody_alive(&self) -> bool {
        let mut learners = (0..).zip(&self.rows).filter(|(_, row)| row.is_some());
        learners.any(|(agent, _)| {
            let found = self.runner.playing().agent(AgentId(agent));
            found.is_some_and(|(role, _)| role.life.is_some())
        })
    }

    /// Gives a row to each learning agent that has been born since the last call.
    fn note_births(&mut self, layout: &Layout) {
        while let Some((role, _)) = self.runner.playing().agent(AgentId(self.rows.len() as u32)) {
            let row = self.take_row(layout, role.side);
            self.rows.push(row);
        }
    }

    /// The next free row of a side. There is none if the side does not learn, or if its rows have run out.
    fn take_row(&mut self, layout: &Layout, side: usize) -> Option<usize> {
        let position = layout.sides.iter().position(|learning| learning.side == side)?;
        let rows_in_use = self.born[position];
        if rows_in_use >= layout.sides[position].rows {
            return None;
        }
        self.born[position] += 1;
        Some(layout.rows_before(position) + rows_in_use)
    }
}
