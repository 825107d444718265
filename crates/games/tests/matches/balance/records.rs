//! What happened in many matches of capture the flag.

use std::collections::BTreeMap;
use std::ops::Range;

use hivestate_games::ctf::{Ctf, CtfEvent, Team};
use hivestate_sim::{Happening, Setup};
use rayon::prelude::*;

#[derive(Default)]
pub struct Record {
    pub winner: Option<Team>,
    pub events: Vec<CtfEvent>,
    /// Ticks of living agents, by state.
    pub time_in: BTreeMap<String, u32>,
    /// The most ticks in a row with no hit and no flag taken.
    pub longest_lull: u32,
}

impl Record {
    pub fn count(&self, is_it: impl Fn(&CtfEvent) -> bool) -> usize {
        self.events.iter().filter(|event| is_it(event)).count()
    }
}

pub fn play(level: &str, minds: [&str; 2], settings: &[&str], seeds: Range<u64>) -> Vec<Record> {
    let game = hivestate_games::find("ctf").unwrap();
    let mut setup = Setup::default();
    setup.level = Some(game.level(level).unwrap());
    setup.brains = minds.map(|mind| game.brain(mind).unwrap()).into();
    setup.settings = settings.iter().map(|&setting| setting.into()).collect();
    play_seeds(&setup, seeds)
}

pub fn play_seeds(setup: &Setup, seeds: Range<u64>) -> Vec<Record> {
    let play_seed = |seed| {
        let mut setup = setup.clone();
        setup.seed = seed;
        record(&setup)
    };
    seeds.into_par_iter().map(play_seed).collect()
}

fn record(setup: &Setup) -> Record {
    let mut playing = setup.start::<Ctf>().unwrap();
    let mut record = Record::default();
    let mut current: BTreeMap<_, (String, u32)> = BTreeMap::new();
    let mut last_action = 0;
    while !playing.world().is_over() {
        playing.tick();
        let now = playing.world().now().0;
        if playing
            .world()
            .happenings()
            .iter()
            .any(|happening| ["hit", "flag_taken"].contains(&happening.kind()))
        {
            last_action = now;
        }
        record.longest_lull = record.longest_lull.max(now - last_action);
        for happening in playing.world().happenings() {
            let ended = match happening {
                Happening::State { agent, to, .. } => current.insert(*agent, (to.to_string(), now)),
                Happening::Game { event, .. } => {
                    record.events.push(*event);
                    if let CtfEvent::Died { agent, .. } = event { current.remove(agent) } else { None }
                }
                _ => None,
            };
            if let Some((state, since)) = ended {
                *record.time_in.entry(state).or_default() += now - since;
            }
        }
    }
    for (state, since) in current.into_values() {
        *record.time_in.entry(state).or_default() += playing.world().now().0 - since;
    }
    Record { winner: playing.world().game().winner(), ..record }
}

pub fn percent(records: &[Record], is_it: impl Fn(&Record) -> bool) -> f64 {
    100.0 * records.iter().filter(|record| is_it(record)).count() as f64 / records.len() as f64
}

pub fn median_deaths(records: &[Record]) -> usize {
    let mut deaths: Vec<_> =
        records.iter().map(|record| record.count(|event| matches!(event, CtfEvent::Died { .. }))).collect();
    deaths.sort_unstable();
    deaths[deaths.len() / 2]
}
