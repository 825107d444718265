//! Sub-trees.

use crate::agent::{Agent, Thing};

#[test]
fn a_run_stands_for_the_body_as_a_sequence_and_may_be_a_root() {
    let mut agent = Agent::with_words("behaviour work {\ndo a\nwait 1s\ndo b\n}\nrun work");
    assert_eq!(agent.thinks(3), "a|b|a");
}

#[test]
fn an_argument_always_has_its_present_value() {
    let brain = "var count = 0\nbehaviour tell_of(value: number) {\ndo say(value), set count = count + 1, say(value)\nkeep say(value)\n}
        run tell_of(n + count)";
    let mut agent = Agent::with_words(brain);
    assert_eq!(agent.set("n", 10.0).think(), "say(10) say(11) say(11)");
    assert_eq!(agent.set("n", 20.0).think(), "say(21)");
}

#[test]
fn each_run_has_its_own_place_and_its_own_timers() {
    let brain = "behaviour shout(what: number, rest: number) {\ntry { cooldown rest { do say(what) } }\n}
        sequence {\nrun shout(1, 2s)\nrun shout(2, 3s)\n}";
    assert_eq!(Agent::with_words(brain).thinks(4), "say(1) say(2)||say(1)|say(2)");
}

#[test]
fn behaviours_pass_their_parameters_on_and_a_parameter_hides_other_names() {
    let brain = "let outer = n\nbehaviour inner(n: number) {\ndo say(n), say(outer)\n}
        behaviour middle(n: number, p: bool) {\ncheck p\nrun inner(n * 2)\n}\nrun middle(n + 1, true)";
    assert_eq!(Agent::with_words(brain).set("n", 3.0).think(), "say(8) say(3)");
}

#[test]
fn a_parameter_may_be_a_list_or_none() {
    let brain = "sense foes: things\nfield hp: number
        behaviour report(some: things, route: places, other: thing) {
            do say(count(some where it.hp > 1)), say(at(route, 1).x)
            check not (other == nearest(some))
            do a
        }
        run report(foes where it.hp < 9, [here, point(4, 0)], none)";
    let mut agent = Agent::with_words(brain);
    agent.world.things = [1.0, 2.0, 3.0, 9.0].map(|hp| Thing::new([hp, 0.0], hp)).into();
    assert_eq!(agent.think(), "say(2) say(4) a");
}

#[test]
fn a_random_argument_is_one_number_throughout_a_think() {
    let brain = "behaviour same(roll: number) {\ncheck roll == roll\ndo a\n}\nrun same(random())";
    assert_eq!(Agent::with_words(brain).thinks(3), "a|a|a");
}

#[test]
fn a_behaviours_name_stands_for_any_run_of_it() {
    let brain = "behaviour wait_for(it_is: bool) { wait until it_is }\nall { run wait_for(p) }\nall { run wait_for(q) }
        do a if succeeded(wait_for)\ndo b if running(wait_for)";
    let mut agent = Agent::with_words(brain);
    assert_eq!(agent.thinks(2), "|b");
    assert_eq!(agent.set("q", true).thinks(2), "b|a b");
}

#[test]
fn the_outline_has_each_run_written_out() {
    let agent = Agent::with_words(
        "behaviour rest { wait 1s }\nstate s {\nreactive sequence day {\nrun rest\nrun rest\n}\n}",
    );
    let outline: Vec<_> = agent
        .machine
        .brain()
        .nodes()
        .map(|node| {
            format!(
                "{} {:?} {:?} {}",
                node.line,
                node.parent.map(|parent| parent.index()),
                node.name,
                node.text
            )
        })
        .collect();
    assert_eq!(
        outline,
        [
            "4 None Some(\"day\") reactive sequence day",
            "5 Some(0) Some(\"rest\") run rest",
            "2 Some(1) None wait 1s",
            "6 Some(0) Some(\"rest\") run rest",
            "2 Some(3) None wait 1s"
        ]
    );
}
