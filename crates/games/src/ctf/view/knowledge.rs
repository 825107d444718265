//! What one team sees now, and what it has found out.

use hivestate_nav::Point;
use serde::Serialize;

use super::league::ALARM_SHOWN;
use super::waiting::Wait;
use super::{names, tie_break};
use crate::ctf::state::Flag;
use crate::ctf::{Ctf, Team};

/// What the members of a team know between them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
pub(super) struct Knowledge {
    /// For each fighter, whether it is of this team or in its view.
    sees_fighters: Vec<bool>,
    sees_items: Vec<bool>,
    /// For each flag, whether the team knows where it is.
    knows_flags: [bool; 2],
    /// For each flag that it has lost sight of, where that was lying.
    last_seen_flags: [Option<Point>; 2],
    /// For each of the enemy's stands, whether it has been ruled out.
    empty_stands: Vec<bool>,
    knows_stand: bool,
    knows_plate: bool,
    /// Whether its own cage has been opened, and its own flag taken, without its knowing.
    overlooks_opening: bool,
    overlooks_theft: bool,
    /// What it knows of a theft, where a team is not told of one.
    theft: Option<String>,
    /// How far its raid has got, if there is anything to find out.
    summary: Option<String>,
    wait: Option<Wait>,
    /// Its time on the right plates, while that may decide the match.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    tie_break: Option<String>,
}

impl Knowledge {
    pub fn of(game: &Ctf, team: Team) -> Self {
        let sees = |place| game.is_seen_by(team, place);
        let knows_flags = Team::BOTH.map(|owner| game.knows_where_flag_is(team, owner));
        let last_seen = |owner: Team| {
            game.notes.lying_flags[team.index()][owner.index()].filter(|_| !knows_flags[owner.index()])
        };
        let oversight = game.notes.oversights[team.index()];
        Self {
            sees_fighters: game
                .fighters
                .iter()
                .map(|fighter| fighter.team == team || sees(game.position(fighter.id)))
                .collect(),
            sees_items: game.items.iter().map(|item| item.position().is_some_and(sees)).collect(),
            knows_flags,
            last_seen_flags: Team::BOTH.map(last_seen),
            empty_stands: game.notes.searches[team.index()].empty_stands.clone(),
            knows_stand: game.knows_stand(team),
            knows_plate: game.knows_plate(team),
            overlooks_opening: oversight.cage_opened,
            overlooks_theft: oversight.flag_taken,
            theft: theft(game, team),
            summary: if game.has_hideouts() { Some(summary(game, team)) } else { None },
            wait: Wait::of(game, team),
            tie_break: tie_break::standing(game, team),
        }
    }
}

impl Ctf {
    /// Whether a team knows where the enemy keeps its flag.
    pub(super) fn knows_stand(&self, team: Team) -> bool {
        !self.settings.hidden_flags || self.notes.searches[team.index()].has_seen_flag
    }

    /// Whether a team has read which plate opens the enemy's cage.
    pub(super) fn knows_plate(&self, team: Team) -> bool {
        self.settings.cages && self.notes.searches[team.index()].has_seen_flag
    }

    pub(super) fn knows_where_flag_is(&self, team: Team, owner: Team) -> bool {
        match self.flags[owner.index()] {
            Flag::Home => owner == team || self.knows_stand(team),
            Flag::Carried(carrier) if Team::of(carrier) == team => true,
            // With `scoring=hold`, a flag may be home in its base, where everybody knows of it.
            _ => self.is_flag_home(owner) || self.is_seen_by(team, self.flag_position(owner)),
        }
    }
}

fn theft(game: &Ctf, team: Team) -> Option<String> {
    if !game.settings.quiet_thefts || game.is_flag_home(team) {
        return None;
    }
    let is_overlooked = game.notes.oversights[team.index()].flag_taken;
    let knowledge = if is_overlooked { "does not know" } else { "has seen" };
    Some(format!("{} {knowledge} that its flag is gone", names::team(team)))
}

fn summary(game: &Ctf, team: Team) -> String {
    let name = names::team(team);
    let owner = team.enemy();
    let flag = game.flags[owner.index()];
    if let Some(carrier) = flag.carrier().filter(|&carrier| Team::of(carrier) == team) {
        return format!("{} has the {} flag", names::fighter(game, carrier), owner.name());
    }
    if flag != Flag::Home {
        return format!("The {} flag is away from its stand", owner.name());
    }
    if !game.knows_stand(team) {
        return summary_of_search(game, team);
    }
    let hideout = &game.hideouts[owner.index()];
    let stand = names::stand(hideout.stand);
    let plate = names::plate(hideout.plate);
    match (game.settings.hidden_flags, game.is_caged(owner)) {
        (true, true) => format!("{name} has found the flag at stand {stand}, and needs plate {plate}"),
        (true, false) if hideout.is_open => format!("{name} has opened the cage at stand {stand}"),
        (true, false) => format!("{name} has found the flag at stand {stand}"),
        (false, true) if game.knows_plate(team) => {
            format!("{name} has read the cage, and needs plate {plate}")
        }
        (false, true) => format!("{name} must go to the cage, and read which plate opens it"),
        (false, false) => format!("{name} has opened the cage"),
    }
}

fn summary_of_search(game: &Ctf, team: Team) -> String {
    let name = names::team(team);
    let stands = &game.notes.searches[team.index()].empty_stands;
    let total = stands.len();
    let ruled_out = stands.iter().filter(|&&is_empty| is_empty).count();
    let alarm = game.notes.alarms[team.enemy().index()];
    if alarm.is_some_and(|alarm| game.now < alarm.at + ALARM_SHOWN) {
        format!("{name} set off the alarm, and must search again")
    } else if total == 1 {
        format!("{name} has not seen the flag yet")
    } else if ruled_out == 0 {
        format!("{name} must search {total} stands for the flag")
    } else {
        format!("{name} has ruled out {ruled_out} of {total} stands")
    }
}
