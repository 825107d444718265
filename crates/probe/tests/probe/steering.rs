//! What a page asks of a running game.

use std::sync::Arc;

use hivestate_brain::Brain;
use hivestate_probe::Options;
use hivestate_probe::viewing::{BreakTest, Breaks, Playhead};
use hivestate_sim::Step;

use crate::game::{Keep, WARDEN, compile, explanation_at};

/// Goes round the game's loop so many times.
fn run(keep: &mut Keep, turns: u32) {
    for _ in 0..turns {
        if !keep.probe.is_paused() {
            keep.play(1);
        }
    }
}

#[test]
fn a_pause_holds_the_game_and_a_step_lets_one_frame_through() {
    let mut keep = Keep::new(Options::new("keep"), 1);
    let remote = keep.subject().remote().unwrap();
    run(&mut keep, 5);
    remote.pause_after(remote.frame());
    run(&mut keep, 5);
    assert_eq!(keep.frame, 5);
    remote.pause_after(6);
    run(&mut keep, 5);
    assert_eq!((keep.frame, remote.is_pause_ignored()), (6, false));
    keep.play(20);
    assert!(remote.is_pause_ignored());
    remote.play();
    run(&mut keep, 4);
    assert_eq!(keep.frame, 30);
}

struct OnEntering(&'static str);

impl Breaks for OnEntering {
    fn in_brain(&self, _: &str, _: &Brain) -> BreakTest {
        let wanted = Step::Entered(self.0.into());
        Box::new(move |_, step| (*step == wanted).then(|| "hid".into()))
    }
}

#[test]
fn a_break_stops_the_game_in_the_very_frame_and_goes_with_its_page() {
    let mut keep = Keep::new(Options::new("keep"), 1);
    let remote = keep.subject().remote().unwrap();
    remote.set_breaks(Some(Arc::new(OnEntering("hide"))));
    run(&mut keep, 1000);
    let hit = remote.last_hit().unwrap();
    assert_eq!((hit.frame, hit.text.as_str()), (keep.frame, "warden 0 hid"));
    let mut playhead = Playhead::new(&keep.subject());
    assert_eq!(explanation_at(&mut playhead, hit.frame, 0).active, ["hide"]);
    assert_ne!(explanation_at(&mut playhead, hit.frame - 1, 0).active, ["hide"]);

    remote.play();
    drop(remote);
    run(&mut keep, 1000);
    assert_eq!(keep.frame, hit.frame + 1000);
}

#[test]
fn the_game_gets_the_last_edit_of_each_brain_and_the_page_gets_its_answer() {
    let keep = Keep::new(Options::new("keep"), 1);
    let remote = keep.subject().remote().unwrap();
    let replaced = remote.offer_edit("warden.brain", compile(WARDEN));
    let answer = remote.offer_edit("warden.brain", compile("brain idler for keep"));
    let mut offered = Vec::new();
    for _ in 0..2 {
        keep.probe.apply_edits(|edit| {
            offered.push(format!("{} {}", edit.name, edit.brain.name()));
            Err("not now".into())
        });
    }
    assert_eq!(offered, ["warden.brain idler"]);
    assert_eq!(answer.recv(), Ok(Err("not now".into())));
    assert!(replaced.recv().is_err());
}
