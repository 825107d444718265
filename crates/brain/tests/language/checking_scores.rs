//! What the checker finds in a `best`, and what it leaves alone.

use crate::checking::{brain, first_finding, found};

#[test]
fn an_option_that_never_counts_is_dead() {
    for (option, cause) in [
        ("0", "its score is never above 0"),
        ("ramp(hp, 0, 9) - 1", "its score is never above 0"),
        ("-abs(hp)", "its score is never above 0"),
        ("min(hp, 0)", "its score is never above 0"),
        ("ramp(hp, 60, 20) * smooth(hp, 70, 90)", "its score is never above 0"),
        ("1 if x and not x", "its `if` can never be true here"),
        ("ramp(hp, 60, 20) if hp >= 60", "its score is never above 0 while its `if` is true"),
        ("ammo if not exists(ammo)", "its score is never above 0 while its `if` is true"),
        ("(if x then 0 else 1) if x", "its score is never above 0 while its `if` is true"),
    ] {
        assert_eq!(
            first_finding(&format!("best {{;score {option} do go;}}")),
            format!("3:1: this option can never win: {cause} (mend that, or remove the option)")
        );
    }
    for option in
        ["hp", "hp * ammo if hp < 0", "ramp(hp, 60, 20) if hp > 59", "ramp(hp, 5, 5) if hp <= 5", "sin(hp)"]
    {
        assert_eq!(found(&format!("best {{;score {option} do go;}}")), "", "{option}");
    }
}

#[test]
fn an_option_is_dead_if_the_bounds_show_that_another_always_beats_it() {
    for (first, second, expected) in [
        ("0.5", "0.3", "dead-option 3"),
        ("0.3", "0.5", "dead-option 2"),
        ("0.5", "0.5", "dead-option 3"),
        ("hp", "hp", "dead-option 3"),
        ("1", "ramp(hp, 0, 9)", "dead-option 3"),
        ("ramp(hp, 0, 9)", "1", ""),
        ("0.4 * ramp(hp, 0, 9) * smooth(ammo, 0, 9)", "0.5", "dead-option 2"),
        ("0.6 * ramp(hp, 0, 9) * smooth(ammo, 0, 9)", "0.5", ""),
        ("clamp(hp / 100, 0.6, 1)", "min(ammo, 0.5)", "dead-option 3"),
        ("max(hp, 0.6)", "random() / 2", "dead-option 3"),
        ("max(ammo, 0.6)", "0.5", ""),
        ("max(ammo, 0.6)", "0.5 if ammo > 3", "dead-option 3"),
        ("0.6 + ramp(foe.armour, 0, 9)", "0.5", ""),
        ("0.6 if x", "0.5", ""),
        ("0.6 if x", "0.5 if x and y", "dead-option 3"),
        ("hp", "ammo", ""),
    ] {
        let body = format!("best {{;score {first} -> a;score {second} -> b;}}");
        assert_eq!(found(&body), expected, "{body}");
    }
    assert_eq!(
        first_finding("best {;score 0.25 * ramp(hp, 0, 9) do go;score 0.5 do go;}"),
        "3:1: this option can never win: it scores at most 0.25, and line 4 then scores at least 0.5 \
         (raise its score, or give line 4 an `if` that is sometimes false)"
    );
    let finding = first_finding("best {;score 0.6 if x do go;score 0.7 if not x do go;score 0.5 do go;}");
    assert!(finding.contains("one of lines 3 and 4 counts too"), "{finding}");
}

#[test]
fn a_margin_saves_an_option_only_if_its_state_can_be_active() {
    let best = |margin: &str, states: &str| {
        found(&format!("best {{;margin {margin};score 0.5 -> a;score 0.45 -> b;}};{states}"))
    };
    assert_eq!(best("0.1", "state b {};state a {}"), "dead-option 3, unreachable-state 7");
    assert_eq!(best("hp", "state b {};state a {}"), "");
    assert_eq!(best("0.01", "state b {};state a {}"), "dead-option 4");
    assert_eq!(best("0.1", "state a {};state b {}"), "dead-option 4, unreachable-state 7");
    assert_eq!(best("0.1", "state a { on next -> b };state b {}"), "");
    // A margin that is worked out may be negative, and then the active state loses.
    assert_eq!(best("hp", "state a {};state b {}"), "");
}

#[test]
fn a_best_covers_later_rules_and_is_covered_by_earlier_ones() {
    let states = "state a {};state b { on next -> a }";
    assert_eq!(
        first_finding(&format!("best {{;score hp -> a;score 0.3 -> b;}};when x -> a;{states}")),
        "6:1: this rule can never fire: lines 3 and 4 come first, and together cover it (move it above line 2)"
    );
    assert_eq!(found("best {;score hp -> a;score 0.3 if y -> b;};when x -> c"), "");
    assert_eq!(found("best {;score hp -> a;score 0.3 do go;};when x -> c"), "");
    assert_eq!(
        first_finding(&format!("when hp < 60 -> b;best {{;score ramp(hp, 60, 20) -> a;}};{states}")),
        "4:1: this rule can never fire: line 2 comes first whenever it matches (move its `best` above line 2)"
    );
}

#[test]
fn options_flip_flop_only_if_each_is_sure_to_win_where_the_other_leads() {
    assert_eq!(found("best {;score hp -> a;score ammo -> b;}"), "");
    let best = "best {;score hp -> a;score ammo -> b;}";
    assert_eq!(found(&format!("state a {{;{best};}};state b {{;{best};}}")), "");
    assert_eq!(found("best {;score 1 if not in b -> b;score 0.5 -> a;}"), "flip-flop 3");
    assert_eq!(found("best {;score 1 if time_in(a) > 1 -> b;score 0.5 -> a;}"), "");
    assert_eq!(
        found("state a { when x -> b };state b { best {;score 1 if x -> a;score 0.5 -> b;} }"),
        "flip-flop 3"
    );
}

#[test]
fn the_largest_best_is_checked_in_full_and_too_many_are_left_open() {
    let options: String = (1..64).map(|n| format!("score {n} if hp < {} -> s{n};", 100 - n)).collect();
    let best = format!("best {{;margin 0.5;{options}score 0.2 if hp < 70 -> s1;}};");
    let states: String = (1..64).map(|n| format!("state s{n} {{}};")).collect();
    assert_eq!(found(&format!("{best}{states}")), "dead-option 66");
    assert!(!brain(&format!("{}{states}", best.repeat(300))).check().is_complete);
}
