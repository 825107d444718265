//! Team variables.

use hivestate_brain::{Effect, Machine, Message, Value};

use crate::agent::Agent;

/// Each sets the variable to its sense, if it has one, and says the variable.
struct Team {
    members: Vec<Machine>,
    /// What each told in the last think.
    told: Vec<Vec<Message>>,
}

impl Team {
    fn new(size: u64, first_seed: u64) -> Self {
        let text = "sense n: optional number\naction say(n: number)\nteam var shared = 0
            do set shared = -1, set shared = n if exists(n)\ndo say(shared)";
        let brain = Agent::new(text).machine.brain().clone();
        let members: Vec<_> = (0..size).map(|member| Machine::new(&brain, first_seed + member)).collect();
        Self { told: vec![Vec::new(); members.len()], members }
    }

    /// What each holds after a think in which it sets this.
    fn think(&mut self, settings: &[Option<f32>]) -> Vec<f32> {
        let heard = std::mem::replace(&mut self.told, vec![Vec::new(); settings.len()]);
        let mut held = Vec::new();
        for (member, machine) in self.members.iter_mut().enumerate() {
            let from_others = heard.iter().enumerate().filter(|&(sender, _)| sender != member);
            let inbox: Vec<_> = from_others.flat_map(|(_, messages)| messages).copied().collect();
            machine.think(&[Value::from(settings[member])][..], &inbox, 1.0, |effect| match effect {
                Effect::Tell(message) => self.told[member].push(message),
                Effect::Action { arguments, .. } => held.extend(arguments[0].number()),
                _ => {}
            });
        }
        held
    }
}

#[test]
fn a_value_reaches_the_team_on_the_next_think_in_one_message() {
    let mut team = Team::new(2, 0);
    assert_eq!(team.think(&[None, None]), [0.0, 0.0]);
    assert!(team.told.concat().is_empty());
    assert_eq!(team.think(&[Some(5.0), None]), [5.0, 0.0]);
    assert_eq!(team.told.concat().len(), 1);
    assert_eq!(team.think(&[None, None]), [5.0, 5.0]);
    assert!(team.told.concat().is_empty());
}

#[test]
fn those_who_set_it_at_the_same_moment_come_to_agree() {
    for seed in 0..20 {
        let mut team = Team::new(4, seed * 4);
        team.think(&[Some(1.0), Some(2.0), Some(3.0), None]);
        let held = team.think(&[None; 4]);
        assert!(held[0] > 0.0 && held.iter().all(|&value| value == held[0]), "{held:?}");
    }
}

#[test]
fn a_later_value_wins_even_from_an_agent_that_has_respawned() {
    let mut team = Team::new(2, 0);
    for value in [1.0, 2.0, 3.0] {
        team.think(&[Some(value), None]);
    }
    team.think(&[None, None]);
    team.members[1].reset();
    assert_eq!(team.think(&[None, Some(9.0)]), [3.0, 9.0]);
    assert_eq!(team.think(&[None, None]), [9.0, 9.0]);
}

#[test]
fn hearing_a_value_sets_it_before_any_rule_and_restarts_its_age() {
    let mut agent =
        Agent::with_words("team var alarm: number\nmessage m\non m do say(alarm)\ndo say(age(alarm))");
    assert_eq!(agent.hear("m", &[]).hear("set alarm", &[7.0.into()]).thinks(2), "say(7) say(0)|say(1)");
    agent.hear("set alarm", &[Value::Absent]).think();
    assert_eq!(agent.explain().variables[0].1, "none");
}

#[test]
fn a_leaf_that_fails_tells_the_team_nothing() {
    let mut agent = Agent::with_words("team var x = 0\nsequence { do set x = 1, say(n) }");
    assert_eq!(agent.think(), "skipped:3");
    assert_eq!(agent.set("n", 2.0).think(), "say(2) tell(1)");
}
