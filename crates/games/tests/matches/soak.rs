//! Matches with random settings, levels and minds break no invariant. `MATCHES=10000` plays that many in place of 90.

use std::collections::BTreeMap;

use hivestate_games::GAMES;
use hivestate_level::Level;
use hivestate_nav::{NavMesh, Point};
use hivestate_sim::{AgentId, AnyMatch, Dice, GameEntry, Setting, Setup, Source, Ticks};
use rayon::prelude::*;
use serde_json::Value;

/// An end of its range, unless that is a crowd, or else up to three times its default.
fn random_value(setting: &Setting, dice: &mut Dice) -> String {
    let Some((_, range)) = setting.allowed.split_once(" from ") else {
        let words: Vec<_> = setting.allowed.split(" or ").map(|word| word.trim_matches('`')).collect();
        return words[dice.below(words.len() as u32) as usize].into();
    };
    let is_whole = setting.allowed.contains("whole");
    let (least, most) = range.split_once(" to ").unwrap();
    let least: f32 = least.parse().unwrap();
    let most: f32 = most.parse().unwrap();
    let usual: f32 = setting.default.parse().unwrap();
    match dice.below(6) {
        0 => least,
        1 if !is_whole || most <= 32.0 => most,
        _ if is_whole => dice.between(0.0, 3.0 * usual.max(2.0)).round().clamp(least, most),
        _ => dice.between(0.0, 3.0 * usual).clamp(least, most),
    }
    .to_string()
}

/// Settings may contradict each other or the level, so it draws until they do not.
fn random_match(game: &GameEntry, level: Option<&Source>, seed: u64) -> (Setup, Box<dyn AnyMatch>) {
    let mut dice = Dice::new(seed, "soak", 0);
    let mut setup = Setup::default();
    setup.seed = seed;
    setup.limit = Some(Ticks::from_seconds(30.0));
    loop {
        let mut pick = |count: usize| dice.below(count.max(1) as u32) as usize;
        let built_in = game.info.levels.get(pick(game.info.levels.len())).map(Source::from);
        setup.level = level.cloned().or(built_in);
        setup.brains = game
            .info
            .sides
            .iter()
            .map(|side| game.brain(side.minds[pick(side.minds.len())]).unwrap())
            .collect();
        setup.settings.clear();
        for setting in game.settings() {
            if dice.chance(0.2) {
                setup.settings.push(format!("{}={}", setting.name, random_value(&setting, &mut dice)));
            }
        }
        if let Ok(playing) = game.start(&setup) {
            return (setup, playing);
        }
    }
}

fn is_finite(view: &rmpv::Value) -> bool {
    match view {
        rmpv::Value::Array(items) => items.iter().all(is_finite),
        rmpv::Value::Map(fields) => fields.iter().all(|(_, value)| is_finite(value)),
        _ => view.as_f64().is_none_or(f64::is_finite),
    }
}

fn is_on(floor: &NavMesh, at: Point) -> bool {
    floor.nearest(at).is_some_and(|near| (near[0] - at[0]).abs() + (near[1] - at[1]).abs() < 1e-3)
}

/// A link may lead through a wall.
fn is_on_a_link(playing: &dyn AnyMatch, agent: u32) -> bool {
    let frame = rmpv::decode::read_value(&mut &playing.shown().frame(None, None)[..]).unwrap();
    let mut on_links = frame["view"]["on_links"].as_array().into_iter().flatten();
    on_links.any(|on_link| on_link["agent"].as_u64() == Some(agent.into()))
}

/// Follows flags and pollen through the events.
#[derive(Default)]
struct Ledger {
    carriers: BTreeMap<String, u64>,
    loads: BTreeMap<u64, u64>,
    /// In the flowers that grew during the match.
    flowers: BTreeMap<u64, u64>,
    hive: i64,
}

impl Ledger {
    fn note(&mut self, event: &Value) -> bool {
        let number = |name: &str| event[name].as_u64().unwrap();
        let flag = event["flag"].to_string();
        match event["kind"].as_str().unwrap() {
            "flag_taken" => return self.carriers.insert(flag, number("agent")).is_none(),
            "flag_dropped" => return self.carriers.remove(&flag) == Some(number("agent")),
            "flag_returned" => return !self.carriers.contains_key(&flag),
            "scored" if event["agent"].is_u64() => {
                return self.carriers.extract_if(.., |_, carrier| *carrier == number("agent")).count() == 1;
            }
            "respawned" => return self.carriers.values().all(|&carrier| carrier != number("agent")),
            "flower_grown" => {
                self.flowers.insert(number("flower"), number("amount"));
            }
            "flower_emptied" => return self.flowers.remove(&number("flower")).is_none_or(|left| left == 0),
            "pollen_gathered" => {
                *self.loads.entry(number("agent")).or_default() += 1;
                self.flowers.entry(number("flower")).and_modify(|left| *left = left.strict_sub(1));
            }
            "pollen_deposited" => {
                self.hive += number("amount") as i64;
                return self.loads.remove(&number("agent")) == Some(number("amount"));
            }
            "bee_born" => self.hive -= number("cost") as i64,
            _ => {}
        }
        true
    }
}

/// Says what went wrong first, if anything did.
fn play(setup: &Setup, playing: &mut dyn AnyMatch) -> Result<(), String> {
    let level = setup.level.as_ref().map(|level| Level::parse_seeded(level.text(), setup.seed).unwrap());
    let floor = level.map(|level| NavMesh::new(&level.transparent(), 0.0).unwrap());
    let in_hive = |playing: &dyn AnyMatch| {
        playing.summary().outcome.get("hive_pollen").and_then(Value::as_i64).unwrap_or(0)
    };
    let mut ledger = Ledger { hive: in_hive(playing), ..Ledger::default() };
    while !playing.is_over() {
        playing.tick();
        if let Some(event) = playing.events().iter().find(|event| !ledger.note(event)) {
            return Err(format!("{event} does not add up"));
        }
        for (agent, (role, whereabouts)) in (0..).zip((0..).map_while(|agent| playing.agent(AgentId(agent))))
        {
            let is_in_a_wall = role.life.is_some()
                && floor.as_ref().is_some_and(|floor| !is_on(floor, whereabouts.at))
                && !is_on_a_link(playing, agent);
            if is_in_a_wall || !whereabouts.at.iter().all(|axis| axis.is_finite()) {
                return Err(format!("one of side {} is at {:?}", role.side, whereabouts.at));
            }
        }
        if playing.now().0.is_multiple_of(30)
            && !is_finite(&rmpv::decode::read_value(&mut &playing.shown().frame(None, None)[..]).unwrap())
        {
            return Err("the view has a number that is not finite".into());
        }
    }
    if ledger.hive != in_hive(playing) {
        return Err("the hive's pollen does not add up".into());
    }
    Ok(())
}

#[test]
fn random_matches_break_no_invariant() {
    let matches = std::env::var("MATCHES").map_or(90, |count| count.parse().unwrap());
    let fault = |seed: u64| {
        let game = &GAMES[seed as usize % GAMES.len()];
        let (setup, mut playing) = random_match(game, None, seed);
        let fault = play(&setup, &mut *playing).err()?;
        let level = setup.level.as_ref().map(Source::name);
        Some(format!(
            "{} {level:?}, seed {seed}, {:?}, {:?}: {fault}",
            game.info.name,
            playing.now(),
            setup.settings
        ))
    };
    let faults: Vec<_> = (0..matches).into_par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn nor_do_those_on_a_level_with_doors_and_links() {
    let fault = |seed: u64| {
        let name = ["ctf", "professor"][seed as usize % 2];
        let level = super::links::islands(name);
        let (setup, mut playing) = random_match(hivestate_games::find(name).unwrap(), Some(&level), seed);
        let fault = play(&setup, &mut *playing).err()?;
        Some(format!("{name}, seed {seed}, {:?}, {:?}: {fault}", playing.now(), setup.settings))
    };
    let faults: Vec<_> = (0..24).into_par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
