//! The mind of one agent. It has the same observations and commands as a brain file, and no more.

use hivestate::brain::Explanation;
use hivestate::nav::Point;
use hivestate::sim::{AgentLogic, AgentOrders, Percept};
use hivestate_games::ctf::{Command, Ctf, CtfObservation, Kind};

/// At this many hit points or fewer, it uses a kit.
const BADLY_HURT: f32 = 50.0;

/// Runs for the flag, and swings at whoever it passes. Each agent has its own copy.
#[derive(Clone, Default)]
pub struct Sprinter {
    state: State,
}

#[derive(Clone, Copy, Debug, Default)]
enum State {
    /// It does not know where the enemy's flag is, so it heads for the stand.
    #[default]
    Search,
    Fetch,
    Carry,
}

impl AgentLogic<Ctf> for Sprinter {
    fn think(&mut self, percept: &Percept<Ctf>, orders: &mut AgentOrders<Ctf>) {
        for command in self.decide(&percept.observation) {
            orders.command(command);
        }
    }

    /// This is optional. Timelines, `diagnose` and scenarios treat these as they do a brain's states.
    fn state(&self) -> String {
        format!("{:?}", self.state)
    }

    /// This is optional too. The inspector shows it. A copy does the thinking, so watching changes nothing.
    fn explain(&self, percept: &Percept<Ctf>) -> Option<Explanation> {
        let mut copy = self.clone();
        let commands = copy.decide(&percept.observation);
        let mut explanation = Explanation::default();
        explanation.actions = commands.iter().map(|command| format!("{command:?}")).collect();
        explanation.active = vec![copy.state()];
        Some(explanation)
    }
}

impl Sprinter {
    fn decide(&mut self, knows: &CtfObservation) -> Vec<Command> {
        let mut commands = vec![Command::MoveTo(self.choose_goal(knows))];
        if let Some(loot) = knows.collectables().find(|thing| thing.details.in_reach && !thing.details.ours) {
            commands.push(Command::Collect(loot.id));
        }
        if let Some(enemy) = knows.enemies.in_view().first().filter(|enemy| enemy.details.in_range) {
            commands.push(Command::Attack(enemy.id));
            if knows.holds(Kind::PowerUp) && !knows.me.details.powered {
                commands.push(Command::Use(Kind::PowerUp));
            }
        }
        if knows.holds(Kind::Kit) && knows.me.details.hp.is_some_and(|hp| hp <= BADLY_HURT) {
            commands.push(Command::Use(Kind::Kit));
        }
        commands
    }

    fn choose_goal(&mut self, knows: &CtfObservation) -> Point {
        if knows.holds(Kind::Flag) {
            self.state = State::Carry;
            knows.own_base
        } else if let Some(flag) = knows.flag_of(knows.team.enemy()) {
            self.state = State::Fetch;
            flag.position
        } else {
            self.state = State::Search;
            knows.enemy_flag_stand
        }
    }
}
