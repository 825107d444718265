//! Many matches for a learner, stepped in one call.

mod encoding;
mod episode;

use std::path::PathBuf;
use std::sync::Mutex;

use hivestate_sim::{GameEntry, InputError, Runner, ShouldStop};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rayon::prelude::*;
use serde_json::json;

use crate::playing::{held, save};
use crate::raise;
use crate::setup::Setup;
use crate::work;
use encoding::{Column, ColumnSpec, Command, CommandSpec};
use episode::{Episode, Layout, LearningSide};

/// The observations as `f32`, and each episode's status as `f64`.
type Arrays<'py> = (Bound<'py, PyByteArray>, Bound<'py, PyByteArray>);

#[pyclass]
pub struct Episodes {
    game: &'static GameEntry,
    setup: hivestate_sim::Setup,
    layout: Layout,
    is_recorded: bool,
    episodes: Mutex<Vec<Option<Episode>>>,
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        setup: &Setup,
        sides: Vec<(usize, usize)>,
        columns: Vec<ColumnSpec>,
        menus: Vec<Vec<CommandSpec>>,
        ticks_per_step: u32,
        is_recorded: bool,
    ) -> PyResult<Self> {
        let words = setup.game.vocabulary();
        let columns =
            columns.iter().map(|spec| Column::new(&words, spec)).collect::<Result<_, _>>().map_err(raise)?;
        let menus =
            menus.into_iter().map(|menu| menu.into_iter().map(|spec| Command::new(&words, spec)).collect());
        let menus = menus.collect::<Result<_, _>>().map_err(raise)?;
        let sides = sides.into_iter().map(|(side, rows)| LearningSide { side, rows }).collect();
        let layout = Layout { sides, columns, menus, ticks_per_step };
        Ok(Self {
            game: setup.game,
            setup: setup.choices.clone(),
            layout,
            is_recorded,
            episodes: Mutex::default(),
        })
    }

    /// Each episode with a seed starts afresh, and each other takes its actions.
    fn advance<'py>(
        &mut self,
        python: Python<'py>,
        seeds: Vec<Option<u64>>,
        actions: &[u8],
    ) -> PyResult<Arrays<'py>> {
        let Self { game, setup, layout, is_recorded, episodes } = self;
        let episodes = held(episodes);
        let numbers_per_episode = layout.row_width() * layout.rows();
        let picks_per_episode = layout.menus.len() * layout.rows();
        let mut numbers = vec![0.0; seeds.len() * numbers_per_episode];
        episodes.resize_with(seeds.len(), || None);
        let advance =
            |index: usize, slot: &mut Option<Episode>, numbers: &mut [f32], should_stop: ShouldStop| {
                if should_stop() {
                    return Err(InputError::new("it was stopped"));
                }
                if let Some(seed) = seeds[index] {
                    let mut setup = setup.clone();
                    setup.seed = seed;
                    let mut runner = Runner::start(game, &setup)?;
                    if *is_recorded {
                        runner.keep_inputs();
                    }
                    *slot = Some(Episode::start(runner, layout, should_stop)?);
                }
                let episode = slot.as_mut().ok_or_else(not_started)?;
                if seeds[index].is_none() {
                    episode.step(layout, &actions[index * picks_per_episode..], should_stop)?;
                }
                episode.observe(layout, numbers);
                Ok(())
            };
        let is_one_small_step = seeds == [None]
            && episodes[0].as_ref().is_some_and(|episode| !work::is_large(episode.runner.playing()));
        let advanced = work::run(python, !is_one_small_step, |should_stop| match &mut episodes[..] {
            [only] => advance(0, only, &mut numbers, should_stop),
            many => {
                let each = many.par_iter_mut().zip(numbers.par_chunks_mut(numbers_per_episode)).enumerate();
                each.try_for_each(|(index, (slot, numbers))| advance(index, slot, numbers, should_stop))
            }
        });
        if let Err(error) = advanced.and_then(|result| result.map_err(raise)) {
            // Half a step is of no use to a learner.
            episodes.clear();
            return Err(error);
        }
        let numbers: Vec<_> = numbers.into_iter().flat_map(f32::to_ne_bytes).collect();
        let status: Vec<_> =
            episodes.iter().flatten().flat_map(Episode::status).flat_map(f64::to_ne_bytes).collect();
        Ok((PyByteArray::new(python, &numbers), PyByteArray::new(python, &status)))
    }

    fn summary(&mut self, index: usize) -> PyResult<String> {
        Ok(json!(self.runner(index)?.playing().summary()).to_string())
    }

    fn save(&mut self, python: Python, index: usize, path: PathBuf) -> PyResult<()> {
        save(python, self.runner(index)?, &path)
    }
}

impl Episodes {
    fn runner(&mut self, index: usize) -> PyResult<&mut Runner> {
        let episode = held(&mut self.episodes).get_mut(index).and_then(Option::as_mut);
        episode.map(|episode| &mut episode.runner).ok_or_else(|| raise(not_started()))
    }
}

fn not_started() -> InputError {
    InputError::new("no match is under way: call `reset` first")
}
