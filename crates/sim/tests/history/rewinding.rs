//! Going back in a match, and forking it.

use hivestate_sim::{AgentId, AnyMatch, Input, Source, Take, Ticks};

use crate::coins::{COINS, END, IDLER, setup};
use crate::{go_to, record, start};

const CLICK: Input = Input::Click([2.0, 7.0]);

fn hash(take: &Take) -> u64 {
    take.simulation().unwrap().hash()
}

#[test]
fn every_tick_is_the_same_when_it_is_gone_back_to() {
    let mut take = start();
    let mut hashes = vec![hash(&take)];
    while !take.is_finished() {
        take.tick();
        // One of these is at a tick that has a snapshot.
        if [60, 215].contains(&take.shown().now().0) {
            take.apply(CLICK).unwrap();
        }
        hashes.push(hash(&take));
    }
    for tick in [399, 0, 60, 59, 61, 300, 215, 214, 120, 400] {
        go_to(&mut take, Ticks(tick));
        assert_eq!(hash(&take), hashes[tick as usize], "tick {tick}");
        assert_eq!(take.end(), END);
    }
}

#[test]
fn an_input_in_the_past_forks_the_match_and_forgets_the_old_future() {
    let mut forked = start();
    go_to(&mut forked, Ticks(250));
    forked.apply(Input::Brain(0, Source::new("idler", IDLER))).unwrap();
    go_to(&mut forked, END);
    let old_hash = hash(&forked);
    go_to(&mut forked, Ticks(150));
    forked.apply(CLICK).unwrap();
    assert_eq!(forked.end(), Ticks(150));
    assert_eq!(forked.entries_after(Ticks(150)), []);
    go_to(&mut forked, END);

    let mut straight = Take::replay(&COINS, &setup(), [(Ticks(150), CLICK)]).unwrap();
    go_to(&mut straight, END);
    assert_ne!(hash(&forked), old_hash);
    assert_eq!(hash(&forked), hash(&straight));
    assert_eq!(forked.entries_after(Ticks(0)), straight.entries_after(Ticks(0)));
    assert!(record(forked) == record(straight));
}

#[test]
fn an_input_that_is_refused_forks_nothing() {
    let mut take = start();
    go_to(&mut take, END);
    go_to(&mut take, Ticks(50));
    assert!(take.apply(Input::Brain(0, Source::new("broken", "brain broken for"))).is_err());
    assert_eq!(take.end(), END);
    assert!(take.is_untouched());
}

#[test]
fn a_fork_can_be_undone_with_a_snapshot() {
    let mut take = start();
    go_to(&mut take, END);
    let old_hash = hash(&take);
    go_to(&mut take, Ticks(90));
    let before = take.snapshot().unwrap();
    take.apply(CLICK).unwrap();
    assert!(!take.is_untouched());

    take.go_back_to(before);
    assert!(take.is_untouched());
    assert_eq!(take.end(), END);
    go_to(&mut take, END);
    assert_eq!(hash(&take), old_hash);
}

#[test]
fn who_is_piloted_depends_on_the_tick() {
    let handovers =
        [(Ticks(20), Input::Pilot(AgentId(1), true)), (Ticks(70), Input::Pilot(AgentId(1), false))];
    let mut take = Take::replay(&COINS, &setup(), handovers).unwrap();
    assert!(take.piloted().is_empty());
    go_to(&mut take, Ticks(69));
    assert_eq!(take.piloted(), [AgentId(1)].into());
    assert_eq!(take.shown().state(AgentId(1)), "");
    go_to(&mut take, Ticks(19));
    assert!(take.piloted().is_empty());
}

#[test]
fn a_think_in_the_past_is_explained_and_that_changes_nothing() {
    let mut take = start();
    go_to(&mut take, Ticks(200));
    let unwatched = hash(&take);
    go_to(&mut take, END);
    take.inspect(Some(AgentId(0)));
    go_to(&mut take, Ticks(200));
    let inspection = take.shown().inspection().unwrap();
    assert_eq!(inspection.tick, Some(199));
    assert!(inspection.explanation.is_some());
    assert_eq!(inspection.senses[0].0, "coin");
    assert_eq!(hash(&take), unwatched);
}

#[test]
fn the_methods_of_a_match_can_be_named_through_its_trait() {
    let mut playing = COINS.start(&setup()).unwrap();
    AnyMatch::tick(&mut *playing);
    assert_eq!(AnyMatch::now(&*playing), Ticks(1));
    assert_eq!(AnyMatch::state(&*playing, AgentId(0)), "chase");
    assert_eq!(AnyMatch::summary(&*playing), playing.shown().summary());
}
