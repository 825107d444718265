//! Many matches for a learner, stepped in one call.

mod encoding;
mod episode;

use std::path::PathBuf;
use std::sync::Mutex;

use hivestate_sim::{GameEntry, InputError, ShouldStop};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rayon::prelude::*;
use serde_json::json;

use crate::playing::{Playing, held};
use crate::raise;
use crate::setup::Setup;
use crate::work;
use encoding::{Column, ColumnSpec, Command, CommandSpec};
use episode::{Episode, Layout};

/// The observations as `f32`, and each episode's status as `f64`.
type Arrays<'py> = (Bound<'py, PyByteArray>, Bound<'py, PyByteArray>);

#[pyclass]
pub struct Episodes {
    game: &'static GameEntry,
    setup: hivestate_sim::Setup,
    layout: Layout,
    is_recorded: bool,
    all: Mutex<Vec<Option<Episode>>>,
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
        let layout =
            Layout { sides, columns, menus: menus.collect::<Result<_, _>>().map_err(raise)?, ticks_per_step };
        Ok(Self {
            game: setup.game,
            setup: setup.choices.clone(),
            layout,
            is_recorded,
            all: Mutex::default(),
        })
    }

    /// Each episode with a seed starts afresh, and each other takes its actions.
    fn advance<'py>(
        &mut self,
        python: Python<'py>,
        seeds: Vec<Option<u64>>,
        actions: &[u8],
    ) -> PyResult<Arrays<'py>> {
        let Self { game, setup, layout, is_recorded, all } = self;
        let (all, [width, picks]) =
            (held(all), [1 + layout.columns.len(), layout.menus.len()].map(|each| each * layout.rows()));
        let mut numbers = vec![0.0; seeds.len() * width];
        all.resize_with(seeds.len(), || None);
        let advance = |index: usize,
                       slot: &mut Option<Episode>,
                       numbers: &mut [f32],
                       should_stop: ShouldStop| {
            if should_stop() {
                return Err(InputError::new("it was stopped"));
            }
            if let Some(seed) = seeds[index] {
                let mut setup = setup.clone();
                setup.seed = seed;
                *slot =
                    Some(Episode::start(Playing::start(game, setup, *is_recorded)?, layout, should_stop)?);
            }
            let episode = slot.as_mut().ok_or_else(not_started)?;
            if seeds[index].is_none() {
                episode.step(layout, &actions[index * picks..], should_stop)?;
            }
            episode.observe(layout, numbers);
            Ok(())
        };
        let is_small =
            seeds == [None] && all[0].as_ref().is_some_and(|it| !work::is_large(&*it.playing.inner));
        let advanced = work::run(python, !is_small, |should_stop| match &mut all[..] {
            [only] => advance(0, only, &mut numbers, should_stop),
            many => {
                let each = many.par_iter_mut().zip(numbers.par_chunks_mut(width)).enumerate();
                each.try_for_each(|(index, (slot, numbers))| advance(index, slot, numbers, should_stop))
            }
        });
        // Half a step is of no use to a learner.
        advanced.and_then(|it| it.map_err(raise)).inspect_err(|_| all.clear())?;
        let numbers: Vec<_> = numbers.into_iter().flat_map(f32::to_ne_bytes).collect();
        let status: Vec<_> =
            all.iter().flatten().flat_map(Episode::status).flat_map(f64::to_ne_bytes).collect();
        Ok((PyByteArray::new(python, &numbers), PyByteArray::new(python, &status)))
    }

    fn summary(&mut self, index: usize) -> PyResult<String> {
        Ok(json!(self.playing(index)?.inner.summary()).to_string())
    }

    fn save(&mut self, python: Python, index: usize, path: PathBuf) -> PyResult<()> {
        self.playing(index)?.save(python, &path)
    }
}

impl Episodes {
    fn playing(&mut self, index: usize) -> PyResult<&Playing> {
        let episode = held(&mut self.all).get(index).and_then(Option::as_ref);
        episode.map(|it| &it.playing).ok_or_else(|| raise(not_started()))
    }
}

fn not_started() -> InputError {
    InputError::new("no match is under way: call `reset` first")
}
