//! At which past think an edited brain would first have chosen otherwise.

use hivestate_brain::{Brain, Machine, Value};
use hivestate_probe::viewing::{Finding, Subject};
use hivestate_probe::{AgentId, Options, Probe};

use crate::game::{Keep, View, WARDEN, compile};

fn find(subject: &Subject, brain: Brain) -> Finding {
    let mut what_if = subject.what_if(subject.newest_brains()[0].clone(), brain);
    std::iter::repeat_with(|| what_if.advance()).flatten().next().unwrap()
}

#[test]
fn an_edit_that_changes_no_choice_is_the_same_throughout() {
    let mut keep = Keep::new(Options::new("keep"), 3);
    keep.play(1000);
    // The new message and the new state shift the numbers of those after them.
    let edited = WARDEN
        .replace("message alarm", "message unused\nmessage alarm")
        .replace("state chase", "state spare {}\nstate chase");
    let finding = find(&keep.subject(), compile(&edited));
    assert_eq!(
        finding.text,
        "The edited brain would have chosen the same in all 3000 thinks, from frame 1 to 1000."
    );
    assert_eq!(finding.think, None);
}

#[test]
fn the_think_that_is_found_is_the_one_at_which_a_game_with_the_edit_parts_from_the_recorded_one() {
    // The last edit differs only after it has counted for longer than lies between two key frames.
    let edits = [
        ("wait 0.2s", "wait 0.3s"),
        ("mood == afraid or ", ""),
        ("random() < 0.5", "random() < 0.1"),
        (
            "when mood == afraid",
            "var thinks: number = 0\ndo set thinks = thinks + 1\nwhen thinks > 800 or mood == afraid",
        ),
    ];
    for (old, new) in edits {
        let edited = compile(&WARDEN.replace(old, new));
        let mut keep = Keep::new(Options::new("keep"), 3);
        let mut other = Keep::new(Options::new("keep"), 3);
        for (seed, (machine, _)) in (0..).zip(&mut other.wardens) {
            *machine = Machine::new(&edited, seed);
        }
        let mut parting = None;
        for frame in 1..=1000 {
            let choices = |game: &Keep, warden| {
                let explanation = game.explain_next(warden);
                (explanation.active, explanation.actions)
            };
            if parting.is_none() {
                let warden = (0..3).find(|&warden| choices(&keep, warden) != choices(&other, warden));
                parting = warden.map(|warden| (frame, AgentId(warden as u32)));
            }
            keep.play(1);
            other.play(1);
        }
        assert!(parting.is_some(), "{new}");
        assert_eq!(find(&keep.subject(), edited).think, parting, "{new}");
    }
}

#[test]
fn a_second_edit_is_tried_only_on_the_thinks_since_the_first() {
    let mut keep = Keep::new(Options::new("keep"), 1);
    keep.play(700);
    let first = WARDEN.replace("wait 0.2s", "wait 0.05s");
    keep.wardens[0].0.switch(&compile(&first), &View::new(700, 0));
    keep.play(300);
    assert_eq!(
        find(&keep.subject(), compile(&first)).text,
        "The edited brain would have chosen the same in all 300 thinks, from frame 701 to 1000."
    );
    let (frame, _) = find(&keep.subject(), compile(&first.replace("mood == afraid or ", ""))).think.unwrap();
    assert!(frame > 700, "{frame}");
}

const STOVE: &str = "brain stove
choice fuel { wood, coal }
sense heat: number
sense burning: fuel
action vent(by: number)
when heat > 7 and burning == coal -> hot
state cool {}
state hot { enter vent(heat) }";

fn stove() -> Subject {
    let probe = Probe::start(Options::new("kitchen")).unwrap();
    let mut machine = Machine::new(&Brain::compile(STOVE).unwrap(), 0);
    let mut tap = probe.agent("the stove", "stove.brain");
    for heat in 1..=10 {
        tap.think(&mut machine, &[Value::Number(heat as f32), Value::Choice(1)][..], &[], 0.5, |_| {});
        probe.end_frame(0.5);
    }
    probe.finish().unwrap();
    Subject::of_probe(&probe).unwrap()
}

#[test]
fn a_brain_with_words_of_its_own_may_put_them_in_any_order() {
    let shuffled = STOVE.replace("wood, coal", "coal, peat, wood").replace(
        "sense heat: number\nsense burning: fuel",
        "sense burning: fuel\nsense heat: number\naction hum",
    );
    assert_eq!(find(&stove(), Brain::compile(&shuffled).unwrap()).think, None);
    assert_eq!(
        find(&stove(), Brain::compile(&shuffled.replace("> 7", "> 3")).unwrap()).text,
        "The edited brain would first have chosen otherwise in frame 4, at 2.00 s. \
         There the stove chose `nothing`, and would have chosen `enter hot; vent 4`."
    );
}

#[test]
fn an_edit_that_needs_what_was_not_recorded_says_from_where_nothing_is_known() {
    let edited = STOVE.replace("when heat > 7", "sense smoke: bool\nwhen heat > 5 and smoke");
    assert_eq!(
        find(&stove(), Brain::compile(&edited).unwrap()).text,
        "The edited brain chooses the same until frame 6, at 3.00 s. \
         There the stove would need the sense `smoke`, which was not recorded."
    );
}
