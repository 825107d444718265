//! A running tree is given an edited brain.

use crate::agent::Agent;

const TREE: &str = "selector {\nif p { keep c }\nsequence {\ndo say(1)\nwait 3s\ndo say(2)\nkeep a\n}\n}";

fn after(thinks: usize) -> Agent {
    let mut agent = Agent::with_words(TREE);
    agent.thinks(thinks);
    agent
}

#[test]
fn a_sequence_keeps_its_place_and_its_timer_when_nodes_are_added_around_it() {
    let mut agent = after(2);
    agent
        .edit("if p { keep c }", "sequence {\ncheck q\nwait 3s\n}\nif p { keep c }")
        .edit("do say(1)", "do b\nwait 9s\ndo say(1)");
    assert_eq!(agent.thinks(2), "|say(2) a");
}

#[test]
fn an_edited_leaf_goes_on_running_and_an_edited_timer_starts_at_the_edit() {
    assert_eq!(after(4).edit("keep a", "keep b").think(), "b");
    assert_eq!(after(3).edit("wait 3s", "wait 2s").thinks(2), "|say(2) a");
}

#[test]
fn without_its_running_child_a_sequence_starts_from_its_first() {
    assert_eq!(after(2).edit("wait 3s\n", "").think(), "say(1) say(2) a");
    assert_eq!(after(2).edit("sequence", "all").think(), "say(1) say(2) a");
}

#[test]
fn a_cooldown_and_a_count_of_rounds_carry_over() {
    let mut agent =
        Agent::with_words("selector {\ncooldown 4s { do a }\nsequence {\nrepeat 2 { do b }\ndo c\n}\n}");
    assert_eq!(agent.thinks(2), "a|b");
    assert_eq!(agent.edit("do a", "do say(0)").thinks(3), "b c|b|say(0)");
    assert_eq!(agent.edit("cooldown 4s", "cooldown 9s").think(), "say(0)");
}

#[test]
fn a_tree_may_be_added_and_taken_away() {
    let mut agent = Agent::with_words("state s { do a }");
    agent.think();
    assert_eq!(agent.edit("do a", "sequence { keep b }").think(), "b");
    assert_eq!(agent.edit("sequence { keep b }", "do c").think(), "c");
}

#[test]
fn places_choices_clocks_and_standings_carry_over_by_name() {
    let brain = "choice role { one, two }\nvar job = one\nvar seen: places\nstate s { sequence named { do set seen = seen + [here] } }
        do set job = two if p\ndo say(count(seen)), say(time_in(s)), say(age(job)) if job == two and succeeded(named)";
    let mut agent = Agent::with_words(brain);
    agent.set("p", true).think();
    agent.set("p", false).think();
    agent.edit(
        "choice role { one, two }",
        "choice other { x }\nchoice role { two, one }\nvar more: places\nvar extra = 0",
    );
    assert_eq!(agent.think(), "say(2) say(3) say(2)");
}
