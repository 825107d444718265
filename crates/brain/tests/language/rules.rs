//! Which rules fire, and what they leave and enter.

use crate::agent::Agent;

#[test]
fn the_first_of_two_matching_rules_wins_and_then_holds() {
    let mut agent = Agent::new(
        "sense hurt: bool
         when hurt -> flee
         otherwise -> attack
         state attack {}
         state flee {}",
    );
    assert_eq!(agent.set("hurt", true).think(), "-attack +flee");
    assert_eq!(agent.think(), "");
    assert_eq!(agent.set("hurt", false).think(), "-flee +attack");
}

#[test]
fn a_parents_rule_interrupts_from_above_and_is_a_fallback_from_below() {
    let child = "state a { when true -> b }\nstate b {}";
    let above = format!("state p {{\nwhen true -> out\n{child}\n}}\nstate out {{}}");
    let below = format!("state p {{\n{child}\nwhen true -> out\n}}\nstate out {{}}");
    assert_eq!(Agent::new(&above).think(), "-a -p +out");
    assert_eq!(Agent::new(&below).think(), "-a +b");
}

#[test]
fn a_held_state_still_changes_inside() {
    let mut agent = Agent::new(
        "when true -> p
         state p {
           when true -> out
           state a { when true -> b }
           state b {}
         }
         state out {}",
    );
    assert_eq!(agent.think(), "-a +b");
}

#[test]
fn a_hold_does_not_bind_another_region() {
    let mut agent = Agent::new(
        "parallel body {
           state legs {
             when true -> walk
             state walk {}
           }
           state head { when true -> out }
         }
         state out {}",
    );
    assert_eq!(agent.think(), "-head -walk -legs -body +out");
}

#[test]
fn a_regions_rule_that_points_inside_it_leaves_the_other_regions_alone() {
    let mut agent = Agent::new(
        "parallel body {
           state legs {
             when true -> run
             state walk {}
             state run {}
           }
           state head {}
         }",
    );
    assert_eq!(agent.think(), "-walk +run");
}

#[test]
fn exits_then_the_rules_actions_then_entries_then_do_actions() {
    let mut agent = Agent::new(
        "action say(n: number)
         do say(6)
         state p {
           exit say(2)
           state a {
             exit say(1)
             when true -> b do say(3)
           }
         }
         state q {
           state b {
             enter say(5)
             do say(8)
           }
           enter say(4)
           do say(7)
         }",
    );
    assert_eq!(agent.think(), "-a say(1) -p say(2) say(3) +q say(4) +b say(5) say(6) say(7) say(8)");
}

#[test]
fn two_states_that_send_the_agent_back_and_forth_take_one_step_a_think() {
    let mut agent = Agent::new("state a { when true -> b }\nstate b { when true -> a }");
    assert_eq!([agent.think(), agent.think()], ["-a +b", "-b +a"]);
}

#[test]
fn each_message_is_a_step_before_the_other_rules() {
    let mut agent = Agent::new(
        "message next
         state a { on next -> b }
         state b { on next -> c }
         state c { otherwise -> d }
         state d {}",
    );
    assert_eq!(agent.hear("next", &[]).hear("next", &[]).think(), "-a +b -b +c -c +d");
}

#[test]
fn restart_and_on_enter_an_active_state_again() {
    assert_eq!(Agent::new("when true -> restart a\nstate a {}").think(), "-a +a");
    assert_eq!(Agent::new("message m\non m -> a\nstate a {}").hear("m", &[]).think(), "-a +a");
}

#[test]
fn resume_returns_to_the_innermost_states_until_a_respawn() {
    let mut agent = Agent::new(
        "message deeper
         message away
         message back
         state idle { on back -> resume work }
         state work {
           on away -> idle
           state one { on deeper -> y }
           state two {
             state x {}
             state y {}
           }
         }",
    );
    assert_eq!(agent.hear("back", &[]).think(), "-idle +work +one");
    agent.hear("deeper", &[]).hear("away", &[]).think();
    assert_eq!(agent.hear("back", &[]).think(), "-idle +work +two +y");
    agent.machine.reset();
    assert_eq!(agent.hear("back", &[]).think(), "+idle -idle +work +one");
}

#[test]
fn a_rule_with_no_target_stores_a_message_for_the_priority_list() {
    let mut agent = Agent::new(
        "message alarm(level: number)
         var danger = 0
         let alarmed = danger > 2
         on alarm(level) when not alarmed do set danger = level
         when alarmed -> search
         otherwise -> rest
         state rest {}
         state search {}",
    );
    assert_eq!(agent.hear("alarm", &[1.0.into()]).think(), "");
    assert_eq!(agent.hear("alarm", &[3.0.into()]).think(), "-rest +search");
}

#[test]
fn a_step_chooses_against_the_variables_at_its_start() {
    let mut agent =
        Agent::new("var n = 0\nwhen n == 0 do set n = 1\nwhen n == 1 -> b\nstate a {}\nstate b {}");
    assert_eq!([agent.think(), agent.think()], ["", "-a +b"]);
}

#[test]
fn keywords_are_ordinary_names_elsewhere() {
    let mut agent = Agent::new(
        "sense when: bool
         sense not: bool
         sense in: bool
         sense for: number
         sense count: number
         action set
         action tell
         state state {
           when when and not and in and for < count and not in resume and in state for 0s -> resume do set, tell
         }
         state resume { otherwise -> restart do }
         state do {}",
    );
    agent.set("when", true).set("not", true).set("in", true).set("for", 1.0).set("count", 2.0);
    assert_eq!([agent.think(), agent.think()], ["-state set tell +resume", "-resume +do"]);
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let text = "\u{feff}brain b\r\n# café\r\nstate a\r\n{\r\n\twhen (true\r\n\t\tand\u{a0}true) -> b\r\n}\r\nstate b {}";
    let brain = hivestate_brain::Brain::compile(text).unwrap();
    assert_eq!(brain.states().map(|state| brain.state_name(state)).collect::<Vec<_>>(), ["a", "b"]);
}
