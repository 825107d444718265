//! What the inspector remembers of an agent's `log` and `mark` actions.

use hivestate_sim::Take;

use crate::cart::{CART, drive, edit};

fn logged_after(take: &mut Take, ticks: usize) -> Vec<(u32, u32, String)> {
    take.inspect(Some(CART));
    for _ in 0..ticks {
        take.tick();
    }
    let logged = &take.shown().inspection().unwrap().logged;
    logged.iter().map(|log| (log.tick, log.line, log.text.clone())).collect()
}

#[test]
fn a_log_of_one_think_is_remembered_and_a_repeat_only_moves_up() {
    let mut take = drive("do log(\"once at\", clock) if clock == 2\ndo log(\"always\")");
    assert_eq!(logged_after(&mut take, 10), [(9, 3, "always".into()), (2, 2, "once at 2".into())]);
}

#[test]
fn a_log_that_changes_on_every_think_does_not_crowd_out_a_rare_one() {
    let mut take = drive("do log(\"once\") if clock == 2\ndo log(\"now\", clock)");
    let logged = logged_after(&mut take, 100);
    assert_eq!(logged.len(), 16);
    assert_eq!(logged[0], (99, 3, "now 99".into()));
    assert_eq!(logged[15], (2, 2, "once".into()));
}

#[test]
fn an_edit_drops_the_logs_whose_lines_it_may_have_moved() {
    let mut take = drive("do log(\"old\")");
    assert_eq!(logged_after(&mut take, 2).len(), 1);
    edit(&mut take, "\ndo log(\"new\")");
    assert_eq!(logged_after(&mut take, 1), [(2, 3, "new".into())]);
}

#[test]
fn the_last_think_that_drew_on_the_ground_is_remembered() {
    let mut take = drive("do mark(here) if clock == 3");
    logged_after(&mut take, 10);
    assert_eq!(take.shown().inspection().unwrap().last_drawing_tick, Some(3));
}
