//! A mind written in Rust, played against the built-in brains: `cargo run --release -p rust-mind`.
//!
//! It has the same observations and commands as a brain file, and no more.

use hivestate_games::ctf::{Command, Ctf, Kind, Team};
use hivestate_sim::{AgentLogic, AgentOrders, InputError, Match, PerAgent, Percept, Setup, brain_mind};

/// Runs for the flag, and swings at whoever it passes.
#[derive(Clone)]
struct Sprinter;

impl AgentLogic<Ctf> for Sprinter {
    fn think(&mut self, percept: &Percept<Ctf>, orders: &mut AgentOrders<Ctf>) {
        let knows = &percept.observation;
        let goal = match knows.flag_of(knows.team.enemy()) {
            _ if knows.holds(Kind::Flag) => knows.own_base,
            Some(flag) => flag.position,
            None => knows.enemy_flag_stand,
        };
        orders.command(Command::MoveTo(goal));

        if let Some(loot) = knows.collectables().find(|thing| thing.details.in_reach && !thing.details.ours) {
            orders.command(Command::Collect(loot.id));
        }
        if let Some(enemy) = knows.enemies.in_view().first().filter(|enemy| enemy.details.in_range) {
            orders.command(Command::Attack(enemy.id));
            if knows.holds(Kind::PowerUp) && !knows.me.details.powered {
                orders.command(Command::Use(Kind::PowerUp));
            }
        }
        if knows.holds(Kind::Kit) && knows.me.details.hp.is_some_and(|hp| hp <= 50.0) {
            orders.command(Command::Use(Kind::Kit));
        }
    }
}

/// The score of the sprinters, who play red, and that of a built-in brain.
fn play_against(rival: &str) -> Result<[u32; 2], InputError> {
    let mut setup = Setup::default();
    setup.brains.push(hivestate_games::find("ctf")?.brain(rival)?);
    let rival = brain_mind(&setup.compile::<Ctf>()?[0]);

    let mut playing = Match::new(setup.world::<Ctf>()?, vec![Box::new(PerAgent::new(Sprinter)), rival]);
    playing.finish();
    Ok([Team::Red, Team::Blue].map(|team| playing.world().game().score(team)))
}

fn main() -> Result<(), InputError> {
    for rival in ["idle", "random", "classic", "veteran"] {
        let [ours, theirs] = play_against(rival)?;
        println!("sprinter {ours} - {theirs} {rival}");
    }
    Ok(())
}

#[test]
fn the_sprinters_beat_a_team_that_stands_still() {
    assert_eq!(play_against("idle").unwrap(), [5, 0]);
}
