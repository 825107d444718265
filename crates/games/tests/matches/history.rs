//! Rewinding, inspecting and forking, in every game.

use std::sync::Arc;

use hivestate_brain::{Fate, Type};
use hivestate_games::GAMES;
use hivestate_sim::{AgentId, GameEntry, Input, Recording, Setup, Source, Take, Ticks, Verification};

const END: u32 = 1200;

fn start(game: &GameEntry) -> Take {
    let mut setup = Setup::default();
    setup.seed = 6;
    setup.limit = Some(Ticks(END));
    Take::start(game, &setup).unwrap()
}

fn go_to(take: &mut Take, tick: u32) -> u64 {
    take.approach(Ticks(tick));
    while take.playing().now().0 < tick && !take.is_finished() {
        take.tick_towards(Ticks(tick));
    }
    take.playing().hash()
}

/// An agent that a brain plays from the first few seconds on.
fn an_agent(game: &GameEntry) -> AgentId {
    AgentId(game.info.seats)
}

#[test]
fn a_match_gone_back_to_at_any_tick_is_the_same_with_its_inputs_inspected_or_not() {
    for game in GAMES {
        let mut take = start(game);
        let mut hashes = Vec::new();
        let controls = serde_json::from_str(r#"{"heading": [1, 0.3], "held": 1, "pressed": 0}"#).unwrap();
        for tick in 0..=END {
            go_to(&mut take, tick);
            match tick {
                100 => take.apply(Input::Pilot(AgentId(0), true)).unwrap(),
                120 => take.apply(Input::Control(AgentId(0), controls)).unwrap(),
                240 => take.apply(Input::Click([150.0, 100.0])).unwrap(),
                300 => take.apply(Input::Pilot(AgentId(0), false)).unwrap(),
                _ => {}
            }
            hashes.push(take.playing().hash());
        }
        assert_ne!(hashes[END as usize], go_to(&mut start(game), END));
        for (round, tick) in [700, 0, 120, 119, 240, 1200, 241, 99, 300, 301, 1199].into_iter().enumerate() {
            take.inspect(if round % 2 == 0 { Some(an_agent(game)) } else { None });
            assert_eq!(go_to(&mut take, tick), hashes[tick as usize], "{} at {tick}", game.info.name);
        }
    }
}

#[test]
fn an_explanation_is_of_what_happens_and_a_sense_is_absent_only_if_declared_so() {
    for (game, agent) in GAMES.iter().flat_map(|game| [(game, an_agent(game)), (game, AgentId(0))]) {
        let mut take = start(game);
        let mut fired = 0;
        let words = game.vocabulary();
        take.inspect(Some(agent));
        while !take.is_finished() {
            take.tick();
            let Some(inspection) = take.playing().inspection().filter(|inspection| inspection.tick.is_some())
            else {
                continue;
            };
            let told = inspection.explanation.as_ref().unwrap();
            let state = take.playing().state(agent);
            assert!(state.is_empty() || told.active.last() == Some(&state));
            fired += told.verdicts.iter().filter(|verdict| verdict.fate == Fate::Fired).count();
            for (sense, (_, value)) in words.senses().iter().zip(&inspection.senses) {
                assert!(sense.may_be_absent || sense.ty == Type::Things || value != "none", "{}", sense.name);
            }
        }
        assert!(fired > 0, "{} {agent:?}", game.info.name);
    }
}

#[test]
fn an_edit_that_changes_nothing_changes_no_hash_and_a_real_one_forks_the_timeline() {
    for game in GAMES {
        let mut take = start(game);
        let old_end = go_to(&mut take, END);
        let text = take.playing().brains()[0].text().to_string();
        let old_entries = take.entries_after(Ticks(0)).to_vec();
        go_to(&mut take, 400);
        take.apply(Input::Brain(
            0,
            Source::new("edit", &format!("# Moved down a line.\n{text}\nvar unused = 1")),
        ))
        .unwrap();
        assert_eq!(take.end(), Ticks(400));
        assert_eq!(go_to(&mut take, END), old_end);
        assert_eq!(take.entries_after(Ticks(0)), old_entries);

        go_to(&mut take, 500);
        assert!(take.apply(Input::Brain(0, Source::new("edit", "brain broken for"))).is_err());
        assert_eq!(take.end().0, END);
        let lazy = format!("brain lazy for {}\nstate nap {{}}", game.info.name);
        take.apply(Input::Brain(0, Source::new("edit", &lazy))).unwrap();
        assert_ne!(go_to(&mut take, END), old_end);
        assert!(take.entries_after(Ticks(500)).iter().any(|entry| entry.label == "nap"));
        go_to(&mut take, 499);
        assert_ne!(take.playing().state(an_agent(game)), "nap");
    }
}

#[test]
fn every_event_is_of_a_kind_that_its_game_lists() {
    for game in GAMES {
        let mut take = start(game);
        let listed = [game.info.notable_events, game.info.routine_events, &["state"]].concat();
        go_to(&mut take, END);
        assert!(take.playing().summary().events.keys().all(|kind| listed.contains(kind)));
    }
}

#[test]
fn a_brain_that_passes_its_budget_forfeits_also_when_rewound_or_recorded() {
    for (game, seconds) in GAMES.iter().flat_map(|game| [(game, 0), (game, 7)]) {
        let work = "do set n = n + 1\n".repeat(1000);
        let rest =
            if seconds > 0 { format!("state rest {{ after {seconds}s -> toil }}") } else { String::new() };
        let text = format!("brain b for {}\nvar n = 0\n{rest}\nstate toil {{\n{work}}}", game.info.name);
        let mut setup = start(game).setup().clone();
        setup.brains[0] = Source::new("toiler", &text);
        let mut take = Take::start(game, &setup).unwrap();
        take.limit_work(Some(2000));
        take.inspect(Some(an_agent(game)));
        go_to(&mut take, END);
        let result = take.playing().summary();
        let [forfeit] = &result.forfeits[..] else { panic!("{result:?}") };
        assert_eq!(&*forfeit.side, game.info.sides[0].name);
        assert_eq!(forfeit.brain.as_deref(), Some("toiler"));
        assert!((seconds * 30..END).contains(&result.ticks.0));

        take.limit_work(None);
        go_to(&mut take, 0);
        go_to(&mut take, END);
        assert_eq!(take.playing().summary(), result);

        let mut bytes = Vec::new();
        take.record(&mut bytes, true).unwrap();
        let recording = Recording::from_bytes("forfeited", bytes).unwrap();
        assert_eq!(recording.verify(game).unwrap(), Verification::Same);
        let mut opened = Take::open(game, Arc::new(recording));
        // What is past plays as it was, under any budget.
        opened.limit_work(Some(0));
        go_to(&mut opened, END);
        assert_eq!(opened.playing().summary(), result);
    }
}
