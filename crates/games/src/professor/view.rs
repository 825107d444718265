//! What a viewer is shown. A player alone sees their own bubbles.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Insight, Terrain, Ticks};
use serde::Serialize;

use super::mover::{Mover, Physics};
use super::rules::question;
use super::state::{Bubble, Professor, SEATS, Student, Who, who};
use super::{Chase, Command};
use crate::walker::OnLink;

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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    on_links: Vec<OnLink>,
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
        Self { loser: game.loser.map(|loser| loser.0), survived_seconds: game.clock().seconds() }
    }
}

impl<'a> ChaseScenery<'a> {
    pub fn of(Chase { campus, settings, .. }: &'a Chase) -> Self {
        Self {
            terrain: &campus.terrain,
            physics: &campus.physics,
            groups: settings.groups,
            max_students: settings.max_students,
            most_bubbles: settings.most_bubbles,
        }
    }
}

impl ChaseView {
    pub fn of(game: &Chase, player: Option<AgentId>) -> Self {
        // Students and marks are tuples because recordings store them so.
        let student = |student: &Student| {
            let at = rounded(student.walker.position(&game.crowd), 128.0);
            let facing = rounded(student.walker.facing(&game.crowd), 32.0);
            (at, facing, Pose::of(student, game.now), student.group)
        };
        let mut marks = Vec::new();
        for (group, mark) in (1..).zip(&game.marks) {
            if let Some(mark) = mark
                && game.now < mark.since + MARK_LASTS
            {
                marks.push((group, mark.at));
            }
        }
        let agents = (SEATS..).zip(&game.students);
        let own = player.and_then(|player| game.professors.get(player.index()));
        Self {
            professors: game.professors.iter().map(ProfessorView::of).collect(),
            students: game.students.iter().map(student).collect(),
            marks,
            own_bubbles: own.iter().flat_map(|own| &own.bubbles).filter_map(BubbleView::of).collect(),
            verdict: Verdict::of(game),
            on_links: agents.filter_map(|(agent, student)| student.walker.on_link(AgentId(agent))).collect(),
        }
    }
}

impl ProfessorView {
    fn of(professor: &Professor) -> Option<Self> {
        if !professor.is_present {
            return None;
        }
        Some(Self { mover: professor.mover, bubbles: professor.bubbles.len() as u32 })
    }
}

impl Pose {
    fn of(student: &Student, now: Ticks) -> Self {
        if student.asked_at.is_some_and(|asked| now < asked + Ticks::SECOND) {
            Self::Ask
        } else if student.movement.order == Command::Ponder {
            Self::Ponder
        } else {
            Self::Walk
        }
    }
}

impl BubbleView {
    /// A bubble of chat has none, since the page shows the chat itself.
    fn of(bubble: &Bubble) -> Option<Self> {
        Some(Self { since: bubble.since.0, text: question(bubble.question?), on_screen: bubble.on_screen })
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
        game.students[index].walker.show_path(&game.crowd, &mut insight);
        insight.target = insight.path.last().copied();
    }
    insight
}
