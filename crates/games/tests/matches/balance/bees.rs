//! The hive fills in good time, and dancing pays.

use hivestate_games::bees::Bees;
use hivestate_sim::{Game, Setup, Source, Ticks};
use rayon::prelude::*;

const SEEDS: u64 = 600;

fn for_each_seed<T: Send>(setup: &Setup, measure: impl Fn(hivestate_sim::Match<Bees>) -> T + Sync) -> Vec<T> {
    let play = |seed| {
        let mut setup = setup.clone();
        setup.seed = seed;
        setup.limit = Some(Ticks::from_seconds(180.0));
        measure(setup.start().unwrap())
    };
    (0..SEEDS).into_par_iter().map(play).collect()
}

/// The pollen brought home in three minutes.
#[derive(Clone, Copy)]
struct Harvest {
    mean: f64,
    /// The half-width of its 95% interval.
    margin: f64,
}

fn harvest(name: &str, brain: &str, preset: Option<&str>, settings: &[&str]) -> Harvest {
    let mut setup = Setup::default();
    setup.brains.push(Source::new(name, brain));
    setup.preset = preset.map(|preset| hivestate_games::find("bees").unwrap().preset(preset).unwrap());
    setup.settings = settings.iter().map(|&setting| setting.into()).collect();
    let harvests = for_each_seed(&setup, |mut playing| {
        playing.finish();
        playing.world().game().brought_home() as f64
    });
    let mean = harvests.iter().sum::<f64>() / SEEDS as f64;
    let variance =
        harvests.iter().map(|harvest| (harvest - mean) * (harvest - mean)).sum::<f64>() / (SEEDS - 1) as f64;
    let margin = 1.96 * (variance / SEEDS as f64).sqrt();
    println!("{preset:?} {settings:?}: {name} brings home {mean:.1} ± {margin:.1}");
    Harvest { mean, margin }
}

fn is_clearly_more(more: Harvest, less: Harvest) -> bool {
    more.mean - more.margin > less.mean + less.margin
}

#[test]
#[ignore = "slow"]
fn the_hive_is_full_within_about_two_minutes() {
    let mut times = for_each_seed(&Setup::default(), |mut playing| {
        while playing.world().game().agents() < 10 && !playing.world().is_over() {
            playing.tick();
        }
        playing.world().now()
    });
    times.sort_unstable();
    let percentile = |percent: usize| times[times.len() * percent / 100].seconds();
    let median = percentile(50);
    let nearly_all = percentile(95);
    println!("the hive is full after a median of {median} s, and within {nearly_all} s on 95% of seeds");
    assert!(median >= 45.0 && nearly_all <= 130.0);
}

#[test]
#[ignore = "slow"]
fn dancers_and_workers_bring_home_more_on_a_sparse_field_and_the_dance_itself_helps() {
    let forager = Bees::INFO.brains[0].text;
    let dancer = Bees::INFO.brains[1].text;
    let worker = Bees::INFO.brains[2].text;
    // With no flower rich enough, no bee dances or waits for a dance.
    let silent = dancer.replace("rich = 15", "rich = 1000").replace("dance = 3", "dance = 1000");
    let with_dance = harvest("dancer", dancer, Some("sparse"), &[]);
    let by_foragers = harvest("forager", forager, Some("sparse"), &[]);
    assert!(is_clearly_more(with_dance, by_foragers));
    assert!(is_clearly_more(harvest("worker", worker, Some("sparse"), &[]), by_foragers));
    assert!(is_clearly_more(with_dance, harvest("dancer with no dance", &silent, Some("sparse"), &[])));
    let few = ["flowers=3", "starting_bees=10"];
    let by_foragers = harvest("forager", forager, None, &few);
    assert!(is_clearly_more(harvest("dancer", dancer, None, &few), by_foragers));
    // One visit empties these flowers, so a worker has none to go back to.
    assert!(harvest("worker", worker, None, &few).mean > 0.9 * by_foragers.mean);
}
