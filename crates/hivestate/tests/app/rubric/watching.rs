//! What a scenario is shown of a match is true, and looking changes nothing.

use hivestate_brain::{Condition, FieldId, SenseId, Senses, Value};
use hivestate_games::GAMES;
use hivestate_sim::{AgentId, AnyMatch, EventField, GameEntry, Setup};

fn start(game: &GameEntry) -> Box<dyn AnyMatch> {
    let mut setup = Setup::default();
    if game.info.name == "ctf" {
        setup.preset = game.preset("league").ok();
    }
    game.start(&setup).unwrap()
}

/// Each sense, and the age of the first things in each list, which shows what is remembered.
fn read_all(game_senses: usize, age: FieldId, senses: &dyn Senses) -> Vec<Value> {
    let mut values = Vec::new();
    for sense in (0..game_senses).map(SenseId::new) {
        values.push(senses.sense(sense));
        values.extend((0..8).filter_map(|position| Some(senses.field(senses.listed(sense, position)?, age))));
    }
    values
}

#[test]
fn a_condition_is_given_what_the_agent_will_think_with_and_changes_no_hash() {
    for game in GAMES {
        let words = game.vocabulary();
        let count = words.senses().len();
        let age = words.fields().iter().position(|field| field.name == "age").unwrap();
        let age = FieldId::new(age);
        let condition = Condition::compile("time < 0", &words, &[]).unwrap();
        let mut watched = start(game);
        let mut unwatched = start(game);
        let mut thinks = 0;
        for _ in 0..900 {
            let mut seen = Vec::new();
            for agent in (0..watched.agents() as u32).map(AgentId) {
                let senses = watched.senses_now(agent);
                assert!(senses.iter().all(|senses| condition.shortfall(&**senses).unwrap() > 0.0));
                seen.push(senses.map(|senses| read_all(count, age, &*senses)));
            }
            watched.sense(0, &mut |agent, senses| {
                assert_eq!(seen[agent.index()], Some(read_all(count, age, senses)));
                thinks += 1;
            });
            watched.tick();
            unwatched.tick();
            assert_eq!(watched.hash(), unwatched.hash());
        }
        assert!(thinks > 100, "{}", game.info.name);
    }
}

#[test]
fn each_game_gives_the_fields_that_its_events_have() {
    for game in GAMES {
        let kinds = [game.info.notable_events, game.info.routine_events].concat();
        assert!(kinds.iter().all(|kind| game.event_fields(kind).is_some()));
        let mut playing = start(game);
        for _ in 0..4000 {
            playing.tick();
            for event in playing.shown().events().iter().filter(|event| kinds.contains(&event.kind())) {
                let given = game.event_fields(event.kind()).unwrap();
                for (name, value) in event.fields() {
                    let is_as_given = match given.iter().find(|(known, _)| known == name) {
                        None => name == "tick" || name == "kind",
                        Some((_, EventField::Number)) => value.is_number(),
                        Some((_, EventField::Bool)) => value.is_boolean(),
                        Some((_, EventField::Agent)) => value.is_u64() || value.is_null(),
                        Some((_, EventField::Word(known))) => known.iter().any(|word| value == word),
                        Some(_) => !value.is_number(),
                    };
                    assert!(is_as_given, "`{name}` of {event:?}");
                }
            }
        }
    }
}
