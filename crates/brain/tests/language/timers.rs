//! `after` and `for`.

use crate::agent::Agent;

fn thinks_until_change(agent: &mut Agent, seconds: f64) -> usize {
    (1..=1000).find(|_| !agent.think_for(seconds).is_empty()).expect("nothing changed")
}

#[test]
fn durations_round_up_to_a_think() {
    for (duration, seconds, thinks) in [
        ("1s", 1.0 / 30.0, 30),
        ("0.1s", 1.0 / 30.0, 3),
        ("300ms", 0.1, 3),
        ("2.1s", f64::from(0.7_f32), 3),
        ("1.01s", 0.2, 6),
        ("0s", 0.2, 1),
    ] {
        let mut agent = Agent::new(&format!("state a {{ after {duration} -> b }}\nstate b {{}}"));
        assert_eq!(thinks_until_change(&mut agent, seconds), thinks, "{duration}");
    }
}

#[test]
fn for_starts_again_when_its_guard_turns_false() {
    let mut agent = Agent::new("sense calm: bool\nstate a { when calm for 2s -> b }\nstate b {}");
    agent.set("calm", true).think();
    agent.think();
    assert_eq!(agent.set("calm", false).think(), "");
    assert_eq!(thinks_until_change(agent.set("calm", true), 1.0), 3);
}

#[test]
fn for_counts_and_after_waits_while_they_are_beaten() {
    for rule in ["when true for 2s", "after 2s"] {
        let mut agent =
            Agent::new(&format!("sense stay: bool\nwhen stay -> a\nstate a {{ {rule} -> b }}\nstate b {{}}"));
        agent.set("stay", true);
        assert_eq!([agent.think(), agent.think(), agent.think(), agent.think()], [""; 4]);
        assert_eq!(agent.set("stay", false).think(), "-a +b", "{rule}");
    }
}

#[test]
fn after_fires_once_for_each_entry() {
    let mut agent = Agent::new("action ring\nmessage again\nstate a {\nafter 2s do ring\non again -> a\n}");
    assert_eq!([agent.think(), agent.think(), agent.think()], ["", "ring", ""]);
    agent.hear("again", &[]).think();
    assert_eq!([agent.think(), agent.think()], ["", "ring"]);
}

#[test]
fn timers_start_again_on_re_entry_and_on_respawn() {
    for (rule, thinks) in [("after 3s", 3), ("when true for 3s", 3)] {
        let mut agent =
            Agent::new(&format!("message again\nstate a {{\non again -> a\n{rule} -> b\n}}\nstate b {{}}"));
        agent.think_for(2.0);
        assert_eq!(agent.hear("again", &[]).think_for(0.5), "-a +a");
        agent.think_for(2.0);
        agent.machine.reset();
        assert_eq!(agent.think_for(0.0), "+a");
        assert_eq!(thinks_until_change(&mut agent, 1.0), thinks, "{rule}");
        assert_eq!(agent.active(), "b");
    }
}

#[test]
fn a_duration_can_be_worked_out_on_entry() {
    let mut agent = Agent::new("var wait = 0\nstate a {\nenter set wait = wait + 2\nafter wait -> a\n}");
    assert_eq!([thinks_until_change(&mut agent, 1.0), thinks_until_change(&mut agent, 1.0)], [2, 4]);
}

#[test]
fn a_respawn_resets_variables() {
    let mut agent = Agent::new("action say(n: number)\nvar n = 5\ndo set n = n + 1, say(n)");
    assert_eq!([agent.think(), agent.think()], ["say(6)", "say(7)"]);
    agent.machine.reset();
    assert_eq!(agent.think(), "say(6)");
}
