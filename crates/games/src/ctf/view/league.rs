//! What a viewer is shown besides, when any of the league's rules is in play.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Ticks};
use serde::Serialize;

use super::knowledge::Knowledge;
use super::task::Task;
use super::{names, tie_break};
use crate::ctf::state::{Fighter, Flag};
use crate::ctf::{Ctf, CtfSettings, Team};

/// How long a viewer is told of an alarm, and of a blow from behind.
pub(super) const ALARM_SHOWN: Ticks = Ticks(120);
const BACKSTAB_SHOWN: Ticks = Ticks(45);

impl CtfSettings {
    /// Whether any of the league's rules is in play.
    pub(in crate::ctf) fn has_league_rules(&self) -> bool {
        self.hidden_flags
            || self.cages
            || self.quiet_thefts
            || self.field_of_view < 360.0
            || self.backstab_factor > 1.0
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
pub(super) struct LeagueScenery {
    /// By the side in whose half they are.
    stands: [Vec<NamedPlace>; 2],
    plates: [Vec<NamedPlace>; 2],
    sight: f32,
    field_of_view: f32,
    /// The size of a plate, and how far a fighter notices things all round.
    reach: f32,
    quiet_thefts: bool,
    backstab_factor: f32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
struct NamedPlace {
    name: String,
    at: Point,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
pub(super) struct LeagueView {
    /// By the flag's owner.
    hideouts: [HideoutView; 2],
    knowledge: [Knowledge; 2],
    presses: Vec<PressView>,
    /// The fighters who have just been hit from behind.
    stabbed: Vec<u32>,
    /// For the fighter that the viewer plays.
    task: Option<Task>,
    /// Why a team was given the last point, if the tie-break decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    tie_break: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
struct HideoutView {
    at: Point,
    /// Its place among the side's stands, if flags are hidden.
    stand: Option<u32>,
    /// The same for the plate that opens it, if there are cages.
    plate: Option<u32>,
    has_flag: bool,
    is_caged: bool,
    /// There is one for a few seconds after a wrong plate.
    alarm: Option<AlarmView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
struct AlarmView {
    agent: u32,
    plate: u32,
}

/// A raider at work on one of the enemy's plates.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
struct PressView {
    agent: u32,
    /// The side whose plate it is.
    owner: Team,
    plate: u32,
    /// From 0 to 1.
    progress: f32,
}

impl LeagueScenery {
    pub fn of(game: &Ctf) -> Option<Self> {
        let Ctf { field, settings, .. } = game;
        if !settings.has_league_rules() {
            return None;
        }
        Some(Self {
            stands: Team::BOTH.map(|team| named(&field.base(team).stands, names::stand)),
            plates: Team::BOTH.map(|team| named(&field.base(team).plates, names::plate)),
            sight: settings.sight,
            field_of_view: settings.field_of_view,
            reach: settings.reach,
            quiet_thefts: settings.quiet_thefts,
            backstab_factor: settings.backstab_factor,
        })
    }
}

fn named(places: &[Point], name: fn(usize) -> String) -> Vec<NamedPlace> {
    places.iter().enumerate().map(|(index, &at)| NamedPlace { name: name(index), at }).collect()
}

impl LeagueView {
    pub fn of(game: &Ctf, player: Option<AgentId>) -> Option<Self> {
        if !game.settings.has_league_rules() {
            return None;
        }
        Some(Self {
            hideouts: Team::BOTH.map(|owner| HideoutView::of(game, owner)),
            knowledge: Team::BOTH.map(|team| Knowledge::of(game, team)),
            presses: game.fighters.iter().filter_map(|fighter| PressView::of(game, fighter)).collect(),
            stabbed: just_stabbed(game),
            task: player.and_then(|player| Task::of(game, player)),
            tie_break: tie_break::verdict(game),
        })
    }
}

fn just_stabbed(game: &Ctf) -> Vec<u32> {
    let mut stabbed = Vec::new();
    for (fighter, stabbed_at) in game.fighters.iter().zip(&game.notes.stabbed_at) {
        if stabbed_at.is_some_and(|at| at > fighter.spawned_at && game.now < at + BACKSTAB_SHOWN) {
            stabbed.push(fighter.id.0);
        }
    }
    stabbed
}

impl HideoutView {
    fn of(game: &Ctf, owner: Team) -> Self {
        let hideout = &game.hideouts[owner.index()];
        let alarm = game.notes.alarms[owner.index()].filter(|alarm| game.now < alarm.at + ALARM_SHOWN);
        Self {
            at: game.stand_of(owner),
            stand: if game.settings.hidden_flags { Some(hideout.stand as u32) } else { None },
            plate: if game.settings.cages { Some(hideout.plate as u32) } else { None },
            has_flag: game.flags[owner.index()] == Flag::Home,
            is_caged: game.is_caged(owner),
            alarm: alarm.map(|alarm| AlarmView { agent: alarm.agent.0, plate: alarm.plate as u32 }),
        }
    }
}

impl PressView {
    fn of(game: &Ctf, fighter: &Fighter) -> Option<Self> {
        let press = fighter.on_plate?;
        let needed = game.settings.plate_seconds.max(Ticks::STEP);
        Some(Self {
            agent: fighter.id.0,
            owner: fighter.team.enemy(),
            plate: press.plate as u32,
            progress: ((game.now - press.since).seconds() / needed).min(1.0),
        })
    }
}
