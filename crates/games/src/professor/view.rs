//! What a viewer is shown. A player alone sees their own bubbles.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Insight, Terrain, Ticks};
use serde::Serialize;

use super::mover::{Mover, Physics};
use super::rules::question;
use super::state::{Bubble, Professor, Student, Who, who};
use super::{Chase, Command};

/// How long a place stays marked if nobody says that it is clear.
const MARK_LASTS: Ticks = Ticks(12 * Ticks::SECOND.0);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "professor.ts"))]
pub(super) struct Verdict {
    loser: Option<u32>,
    survived_seconds: f32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "professor.ts"))]
pub(super) struct ChaseScenery<'a> {
    #[cfg_attr(test, ts(type = "import('./sim').Terrain"))]
    terrain: &'a Terrain,
    physics: &'a Physics,
    groups: u32,
    max_students: u32,
    most_bubbles: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "professor.ts"))]
pub(super) struct ChaseView {
    /// By seat. One who is out of play is None.
    professors: Vec<Option<ProfessorView>>,
    /// The place, the facing, the pose and the group of each.
    students: Vec<(Point, Point, Pose, u32)>,
    /// Each group that is heading somewhere, and where.
    marks: Vec<(u32, Point)>,
    own_bubbles: Vec<BubbleView>,
    verdict: Verdict,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "professor.ts"))]
struct ProfessorView {
    mover: Mover,
    bubbles: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "professor.ts"))]
#[serde(rename_all = "snake_case")]
enum Pose {
    Walk,
    Ponder,
    Ask,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "professor.ts"))]
struct BubbleView {
    since: u32,
    text: &'static str,
    on_screen: Point,
}

impl Verdict {
    pub fn of(game: &Chase) -> Self {
        Self { loser: game.loser.map(|loser| loser.0), survived_seconds: game.now.seconds() }
    }
}

impl<'a> ChaseScenery<'a> {
    pub fn of(Chase { campus, settings, .. }: &'a Chase) -> Self {
        let (groups, max_students, most_bubbles) =
            (settings.groups, settings.max_students, settings.most_bubbles);
        Self { terrain: &campus.terrain, physics: &campus.physics, groups, max_students, most_bubbles }
    }
}

impl ChaseView {
    pub fn of(game: &Chase, player: Option<AgentId>) -> Self {
        let professor = |it: &Professor| {
            it.is_present.then_some(ProfessorView { mover: it.mover, bubbles: it.bubbles.len() as u32 })
        };
        let student = |it: &Student| {
            let is_asking = it.asked_at.is_some_and(|asked| game.now < asked + Ticks::SECOND);
            let at_rest = if it.legs.order == Command::Ponder { Pose::Ponder } else { Pose::Walk };
            (
                rounded(game.crowd.position(it.walker), 128.0),
                rounded(game.crowd.facing(it.walker), 32.0),
                if is_asking { Pose::Ask } else { at_rest },
                it.group,
            )
        };
        let bubble = |it: &Bubble| {
            Some(BubbleView { since: it.since.0, text: question(it.question?), on_screen: it.on_screen })
        };
        let own = player.and_then(|player| game.professors.get(player.index()));
        let marks = (1..).zip(&game.marks).filter_map(|(group, mark)| {
            mark.filter(|&(_, since)| game.now < since + MARK_LASTS).map(|(at, _)| (group, at))
        });
        Self {
            professors: game.professors.iter().map(professor).collect(),
            students: game.students.iter().map(student).collect(),
            marks: marks.collect(),
            own_bubbles: own.iter().flat_map(|own| &own.bubbles).filter_map(bubble).collect(),
            verdict: Verdict::of(game),
        }
    }
}

/// Bits that nobody could see would be most of what a player receives, since they do not compress.
fn rounded(point: Point, steps_a_unit: f32) -> Point {
    point.map(|axis| (axis * steps_a_unit).round() / steps_a_unit)
}

pub(super) fn insight(game: &Chase, agent: AgentId) -> Insight {
    let mut insight = Insight::default();
    insight.sight = game.eye(agent).outline();
    if let Who::Student(index) = who(agent) {
        insight.path = game.crowd.path(game.students[index].walker).collect();
        insight.target = insight.path.last().copied();
    }
    insight
}
