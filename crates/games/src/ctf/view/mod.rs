//! What a viewer is shown.

mod knowledge;
mod league;
mod names;
mod notes;
mod task;
mod tie_break;
mod waiting;

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Insight, Terrain};
use serde::Serialize;

use super::state::Fighter;
use super::{Ctf, Kind, Mood, Scoring, Team};
use crate::walker::OnLink;
use league::{LeagueScenery, LeagueView};
pub(super) use notes::Notes;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
pub(super) struct Outcome {
    score: Score,
    winner: Option<Team>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
struct Score {
    red: u32,
    blue: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
pub(super) struct CtfScenery<'a> {
    #[cfg_attr(test, ts(type = "import('./sim').Terrain"))]
    terrain: &'a Terrain,
    bases: [BaseView; 2],
    base_radius: f32,
    spawners: Vec<(Kind, Point)>,
    fighters: u32,
    radius: f32,
    max_hp: f32,
    slots: u32,
    /// None when the match is played to the clock.
    captures_to_win: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    league: Option<LeagueScenery>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
struct BaseView {
    team: Team,
    centre: Point,
    flag_stand: Point,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
pub(super) struct CtfView {
    fighters: Vec<FighterView>,
    flags: [FlagView; 2],
    /// Where the item of each spawner lies, if it does.
    items: Vec<Option<Point>>,
    outcome: Outcome,
    seconds_left: f32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    on_links: Vec<OnLink>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    league: Option<LeagueView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
struct FighterView {
    team: Team,
    number: u32,
    at: Point,
    facing: Point,
    hp: f32,
    mood: Mood,
    holds: Vec<Kind>,
    leads: bool,
    powered: bool,
    /// The tick of its last swing.
    swung: Option<u32>,
    /// Seconds until it respawns, while it is dead.
    respawn: Option<f32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
struct FlagView {
    team: Team,
    at: Point,
    carrier: Option<u32>,
    home: bool,
}

impl Outcome {
    pub fn of(game: &Ctf) -> Self {
        Self {
            score: Score { red: game.score(Team::Red), blue: game.score(Team::Blue) },
            winner: game.winner(),
        }
    }
}

impl<'a> CtfScenery<'a> {
    pub fn of(game: &'a Ctf) -> Self {
        let Ctf { field, settings, .. } = game;
        let base = |team| BaseView {
            team,
            centre: field.base(team).centre,
            flag_stand: field.base(team).flag_stand,
        };
        Self {
            terrain: &field.terrain,
            bases: Team::BOTH.map(base),
            base_radius: settings.base_radius,
            spawners: field.spawners.iter().map(|spawner| (spawner.kind, spawner.at)).collect(),
            fighters: game.fighters.len() as u32,
            radius: settings.radius,
            max_hp: settings.hp,
            slots: settings.inventory_slots,
            captures_to_win: match settings.scoring {
                Scoring::Capture => Some(settings.captures_to_win),
                Scoring::Hold => None,
            },
            league: LeagueScenery::of(game),
        }
    }
}

impl CtfView {
    pub fn of(game: &Ctf, player: Option<AgentId>) -> Self {
        let flag = |team: Team| FlagView {
            team,
            at: game.flag_position(team),
            carrier: game.flags[team.index()].carrier().map(|carrier| carrier.0),
            home: game.is_flag_home(team),
        };
        Self {
            fighters: game.fighters.iter().map(|fighter| FighterView::of(game, fighter)).collect(),
            flags: Team::BOTH.map(flag),
            items: game.items.iter().map(|item| item.position()).collect(),
            outcome: Outcome::of(game),
            seconds_left: game.time_left().seconds(),
            on_links: game.fighters.iter().filter_map(|fighter| fighter.walker.on_link(fighter.id)).collect(),
            league: LeagueView::of(game, player),
        }
    }
}

impl FighterView {
    fn of(game: &Ctf, fighter: &Fighter) -> Self {
        Self {
            team: fighter.team,
            number: fighter.number(),
            at: game.position(fighter.id),
            facing: fighter.walker.facing(&game.crowd),
            hp: fighter.hp,
            mood: fighter.mood,
            holds: fighter.inventory.iter().filter_map(|&item| Kind::of(item)).collect(),
            leads: game.leaders[fighter.team.index()] == fighter.id,
            powered: fighter.powered_until > game.now,
            swung: fighter.swung_at.map(|tick| tick.0),
            respawn: fighter.respawn_at.map(|tick| (tick - game.now).seconds()),
        }
    }
}

pub(super) fn insight(game: &Ctf, agent: AgentId) -> Insight {
    let fighter = game.fighter(agent);
    let mut insight = Insight::default();
    if fighter.is_alive() {
        insight.sight = game.eye(agent).outline();
        fighter.walker.show_path(&game.crowd, &mut insight);
        insight.target = fighter.target;
    }
    insight
}
