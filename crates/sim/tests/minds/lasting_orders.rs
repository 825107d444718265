//! When an order that a leaf of a tree gave ends.

use hivestate_sim::Input;

use crate::cart::{CART, brakings, drive, edit, lights, speeds};

#[test]
fn an_order_ends_when_its_leaf_succeeds() {
    let mut take = drive("sequence {\n do roll(2) until clock >= 3\n keep honk\n}");
    assert_eq!(speeds(&mut take, 6), [2, 2, 2, 0, 0, 0]);
    assert_eq!(brakings(&take), 1);
}

#[test]
fn an_order_ends_when_its_leaf_fails_for_want_of_an_argument() {
    let mut take = drive(
        "var speed = 2
        do set speed = none if clock == 2
        selector {\n keep roll(speed)\n keep honk\n}",
    );
    assert_eq!(speeds(&mut take, 4), [2, 2, 0, 0]);
}

#[test]
fn a_keep_that_is_halted_stops() {
    let halted_in_five_ways = [
        "selector {\n if clock < 3 { keep roll(1) }\n keep honk\n}",
        "selector {\n check clock >= 3\n keep roll(1)\n}",
        "reactive sequence {\n check clock < 3\n keep roll(1)\n}",
        "committed selector {\n timeout 0.1s { keep roll(1) }\n keep honk\n}",
        "state rolling {\n when clock >= 3 -> parked\n sequence { keep roll(1) }\n}\nstate parked { }",
    ];
    for body in halted_in_five_ways {
        let mut take = drive(body);
        assert_eq!(speeds(&mut take, 6), [1, 1, 1, 0, 0, 0], "{body}");
        assert_eq!(brakings(&take), 1, "{body}");
    }
}

#[test]
fn the_loser_of_a_race_stops_on_the_tick_that_it_loses() {
    let mut take = drive("sequence {\n race {\n keep roll(1)\n wait until clock >= 2\n }\n keep honk\n}");
    assert_eq!(speeds(&mut take, 4), [1, 1, 0, 0]);
}

#[test]
fn an_instant_success_does_not_undo_its_own_move() {
    let mut take = drive("sequence {\n check clock == 1\n do roll(3)\n}");
    assert_eq!(speeds(&mut take, 5), [0, 3, 3, 3, 3]);
    assert_eq!(brakings(&take), 0);
}

#[test]
fn the_order_of_a_plain_do_outlasts_a_halt_and_ends_with_the_state() {
    let mut take = drive(
        "state rolling {
          when clock >= 4 -> parked
          selector {\n check clock >= 2\n sequence {\n do roll(3)\n keep honk\n }\n}
        }
        state parked { }",
    );
    assert_eq!(speeds(&mut take, 6), [3, 3, 3, 3, 0, 0]);
}

#[test]
fn the_clean_up_of_an_old_leaf_does_not_cancel_the_new_move() {
    for new_leaf in ["keep roll(4)", "do roll(4) until false", "do roll(4)"] {
        let mut take = drive(&format!("selector {{\n if clock >= 2 {{ {new_leaf} }}\n keep roll(1)\n}}"));
        assert_eq!(speeds(&mut take, 4), [1, 1, 4, 4], "{new_leaf}");
        assert_eq!(brakings(&take), 0, "{new_leaf}");
    }
}

#[test]
fn one_move_follows_another_without_a_pause() {
    let mut take = drive("sequence {\n do roll(1) until clock >= 2\n keep roll(2)\n}");
    assert_eq!(speeds(&mut take, 4), [1, 1, 2, 2]);
}

#[test]
fn a_leaf_that_succeeds_as_it_starts_ends_nobodys_order() {
    let mut take = drive("sequence {\n do roll(2)\n do roll(5) until true\n keep honk\n}");
    assert_eq!(speeds(&mut take, 3), [2, 2, 2]);
}

#[test]
fn a_leaf_ends_each_of_its_orders_that_nothing_has_replaced() {
    let body = "selector {\n if clock >= 2 { keep roll(4) }\n keep roll(1), shine\n}";
    assert_eq!(speeds(&mut drive(body), 4), [1, 1, 4, 4]);
    assert_eq!(lights(&mut drive(body), 4), [1, 1, 0, 0]);
}

#[test]
fn of_two_leaves_that_run_at_once_each_ends_only_its_own_order() {
    let body = "all {\n keep roll(1)\n do shine until clock >= 2\n}";
    assert_eq!(speeds(&mut drive(body), 4), [1, 1, 1, 1]);
    assert_eq!(lights(&mut drive(body), 4), [1, 1, 0, 0]);
}

#[test]
fn two_runs_of_one_behaviour_have_orders_of_their_own() {
    let mut take = drive(
        "behaviour cruise(speed: number) { keep roll(speed) }
        selector {\n if clock == 2 { run cruise(4) }\n if clock < 4 { run cruise(1) }\n}",
    );
    assert_eq!(speeds(&mut take, 6), [1, 1, 4, 1, 0, 0]);
}

#[test]
fn an_order_that_a_rule_gives_outlasts_the_leaf_that_it_replaces() {
    let mut take = drive("when clock == 2 do roll(4)\nselector {\n if clock < 2 { keep roll(1) }\n}");
    assert_eq!(speeds(&mut take, 4), [1, 1, 4, 4]);
}

#[test]
fn a_refused_command_replaces_nothing_so_the_halted_leafs_order_still_ends() {
    let mut take = drive("selector {\n if clock >= 2 { keep roll(99) }\n keep roll(1)\n}");
    assert_eq!(speeds(&mut take, 6), [1, 1, 1, 0, 0, 0]);
    assert_eq!(brakings(&take), 1);
}

#[test]
fn a_refused_command_does_not_interrupt_a_leaf_that_still_runs() {
    let mut take = drive("all {\n keep roll(1)\n keep roll(99)\n}");
    assert_eq!(speeds(&mut take, 4), [1, 1, 1, 1]);
    assert_eq!(brakings(&take), 0);
}

#[test]
fn an_edit_that_renumbers_a_running_leaf_does_not_interrupt_it_and_it_still_ends() {
    let mut take = drive("sequence {\n do roll(2) until clock >= 4\n keep honk\n}");
    assert_eq!(speeds(&mut take, 2), [2, 2]);
    edit(&mut take, "selector { do shine }\nsequence {\n do roll(2) until clock >= 4\n keep honk\n}");
    assert_eq!(speeds(&mut take, 2), [2, 2]);
    assert_eq!(brakings(&take), 0);
    assert_eq!(speeds(&mut take, 2), [0, 0]);
}

#[test]
fn an_edit_that_removes_a_leaf_ends_its_order_whatever_takes_its_number() {
    for body in ["sequence { keep honk }", "do honk"] {
        let mut take = drive("sequence { keep roll(2) }");
        assert_eq!(speeds(&mut take, 2), [2, 2]);
        edit(&mut take, body);
        assert_eq!(speeds(&mut take, 2), [0, 0], "{body}");
    }
}

#[test]
fn the_order_of_a_plain_do_outlasts_an_edit_for_as_long_as_its_state_does() {
    let mut take = drive("state rolling {\n sequence {\n do roll(2)\n keep honk\n }\n}");
    assert_eq!(speeds(&mut take, 2), [2, 2]);
    edit(&mut take, "state rolling { sequence { keep shine } }");
    assert_eq!(speeds(&mut take, 2), [2, 2]);
    edit(&mut take, "state parked { sequence { keep shine } }");
    assert_eq!(speeds(&mut take, 2), [0, 0]);
}

#[test]
fn a_new_life_starts_its_tree_afresh_and_is_not_cleaned_up_after_the_old_one() {
    let mut take = drive(
        "selector {\n if clock == 5 { do roll(3) }\n if clock < 5 { keep roll(1) }\n}
        do crash if clock == 2",
    );
    assert_eq!(speeds(&mut take, 8), [1, 1, 0, 0, 0, 3, 3, 3]);
    assert_eq!(brakings(&take), 0);
}

#[test]
fn a_person_who_takes_over_ends_the_orders_and_the_tree_starts_afresh_when_they_leave() {
    let mut take = drive("sequence {\n race {\n keep roll(4)\n wait 0.1s\n }\n keep roll(1), shine\n}");
    assert_eq!(speeds(&mut take, 5), [4, 4, 4, 1, 1]);
    take.apply(Input::Pilot(CART, true)).unwrap();
    assert_eq!(speeds(&mut take, 1), [0]);
    assert_eq!(lights(&mut take, 1), [0]);
    take.apply(Input::Pilot(CART, false)).unwrap();
    assert_eq!(speeds(&mut take, 5), [4, 4, 4, 1, 1]);
}
