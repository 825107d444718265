//! One match as a learner has it: rows of numbers out, and rows of choices in.

use hivestate_sim::{AgentId, InputError, ShouldStop, Ticks};
use serde_json::json;

use super::encoding::{Column, Command};
use crate::playing::Playing;

pub struct Layout {
    /// Each side that learns, and how many rows its agents have.
    pub sides: Vec<(usize, usize)>,
    pub columns: Vec<Column>,
    /// An action picks one of each. The first stands in for one that is about something absent.
    pub menus: Vec<Vec<Command>>,
    pub ticks_per_step: u32,
}

impl Layout {
    pub fn rows(&self) -> usize {
        self.sides.iter().map(|side| side.1).sum()
    }
}

pub struct Episode {
    pub playing: Playing,
    /// For each agent that has been born, its row, if it has one.
    rows: Vec<Option<usize>>,
    /// For each side that learns, how many of its rows have an agent.
    born: Vec<usize>,
}

impl Episode {
    /// Plays until a learner has something to decide, as when the first bee is born.
    pub fn start(playing: Playing, layout: &Layout, should_stop: ShouldStop) -> Result<Self, InputError> {
        /// With no agent by then, the settings will give none.
        const LONGEST_WAIT: Ticks = Ticks(3600 * Ticks::SECOND.0);
        let mut episode = Self { playing, rows: Vec::new(), born: vec![0; layout.sides.len()] };
        while !episode.is_anybody_due(layout) || episode.playing.inner.is_over() {
            if episode.playing.inner.is_over() || episode.playing.inner.now() > LONGEST_WAIT || should_stop()
            {
                return Err(InputError::new(
                    "with these settings, the match ends before any of your agents can act",
                ));
            }
            episode.playing.tick(should_stop);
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
        for &(side, _) in &layout.sides {
            let mut agents = Vec::new();
            self.playing.inner.sense(side, &mut |agent, senses| {
                let Some(row) = self.rows[agent.index()] else { return };
                let picks = layout.menus.iter().zip(&actions[row * layout.menus.len()..]);
                let commands: Vec<_> = picks
                    .filter_map(|(menu, &pick)| {
                        menu.get(usize::from(pick))?.spell(senses).or_else(|| menu[0].spell(senses))
                    })
                    .collect();
                agents.push(json!({ "id": agent, "commands": commands }));
            });
            orders.push((side, json!(agents).to_string()));
        }
        for _ in 0..layout.ticks_per_step {
            if self.playing.inner.is_over() || should_stop() {
                break;
            }
            for (side, agents) in &orders {
                let line = format!(r#"{{"tick":{},"agents":{agents}}}"#, self.playing.inner.now().0);
                self.playing.answer(*side, line)?;
            }
            self.playing.tick(should_stop);
        }
        while !self.is_anybody_due(layout)
            && self.is_anybody_alive()
            && !self.playing.inner.is_over()
            && !should_stop()
        {
            self.playing.tick(should_stop);
        }
        Ok(())
    }

    /// The first number of a row is 1 for an agent that can act. Any other row stays as it is.
    pub fn observe(&mut self, layout: &Layout, numbers: &mut [f32]) {
        for &(side, _) in &layout.sides {
            self.playing.inner.sense(side, &mut |agent, senses| {
                let Some(row) = self.rows[agent.index()] else { return };
                let read = [1.0].into_iter().chain(layout.columns.iter().map(|column| column.read(senses)));
                numbers[row * (1 + layout.columns.len())..]
                    .iter_mut()
                    .zip(read)
                    .for_each(|(to, from)| *to = from);
            });
        }
    }

    /// Whether it has ended, whether by the time limit, its tick, each side's score, and how many rows are in use.
    pub fn status(&self) -> impl Iterator<Item = f64> {
        let Playing { inner, setup, game, .. } = &self.playing;
        let is_cut_short = setup.limit.is_some_and(|limit| inner.now() >= limit);
        let scores = (0..game.info.sides.len()).map(|side| inner.score(side));
        [inner.is_over().into(), is_cut_short.into(), inner.now().0.into()]
            .into_iter()
            .chain(scores)
            .chain(self.born.iter().map(|&born| born as f64))
    }

    fn is_anybody_due(&mut self, layout: &Layout) -> bool {
        self.note_births(layout);
        let mut is_due = false;
        layout.sides.iter().for_each(|&(side, _)| self.playing.inner.sense(side, &mut |_, _| is_due = true));
        is_due
    }

    fn is_anybody_alive(&self) -> bool {
        let mut learners = (0..).zip(&self.rows).filter(|(_, row)| row.is_some());
        learners
            .any(|(agent, _)| self.playing.inner.agent(AgentId(agent)).is_some_and(|it| it.0.life.is_some()))
    }

    fn note_births(&mut self, layout: &Layout) {
        while let Some((role, _)) = self.playing.inner.agent(AgentId(self.rows.len() as u32)) {
            let place = layout.sides.iter().position(|side| side.0 == role.side);
            self.rows.push(place.filter(|&place| self.born[place] < layout.sides[place].1).map(|place| {
                self.born[place] += 1;
                layout.sides[..place].iter().map(|side| side.1).sum::<usize>() + self.born[place] - 1
            }));
        }
    }
}
