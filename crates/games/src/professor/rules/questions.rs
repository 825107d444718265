//! Questions, bubbles, and losing.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Report, Ticks};

use crate::distance;
use crate::professor::state::{Bubble, Professor, SEATS};
use crate::professor::{Chase, ChaseEvent};

const QUESTIONS: &str = include_str!("../questions.txt");

pub(in crate::professor) fn question(number: u32) -> &'static str {
    QUESTIONS.lines().nth(number as usize).unwrap_or_default()
}

impl Professor {
    /// One that is not on its screen already.
    fn pick_question(&mut self) -> u32 {
        let count = QUESTIONS.lines().count() as u32;
        let drawn = self.dice.below(count);
        let is_fresh = |&number: &u32| self.bubbles.iter().all(|bubble| bubble.question != Some(number));
        (drawn..count).chain(0..drawn).find(is_fresh).unwrap_or(drawn)
    }
}

impl Chase {
    pub(super) fn ask_questions(&mut self, report: &mut Report<Self>) {
        for target in (0..SEATS).map(AgentId) {
            let now = self.now;
            let professor = &mut self.professors[target.index()];
            professor.bubbles.retain(|bubble| now < bubble.until);
            if professor.is_present
                && now >= professor.next_question
                && let Some(agent) = self.next_to_ask(target)
            {
                self.students[(agent.0 - SEATS) as usize].asked_at = Some(now);
                let professor = &mut self.professors[target.index()];
                let number = professor.pick_question();
                let seconds = self.add_bubble(target, Some(number)).seconds();
                report.event(ChaseEvent::Question { agent, target, text: question(number), seconds });
            }
        }
    }

    /// The nearest student who is in range, has rested, sees this professor, and has no other nearer.
    fn next_to_ask(&self, target: AgentId) -> Option<AgentId> {
        let at = self.position(target);
        let mut asker = None;
        self.student_grid.nearest(at, self.settings.question_range, 1, |near| {
            let student = AgentId(near.id);
            if self.would_ask(student, at) {
                asker = Some(student);
            }
            asker.is_some()
        });
        asker
    }

    fn would_ask(&self, student: AgentId, professor_at: Point) -> bool {
        let rest = Ticks::from_seconds(self.settings.student_rest_seconds);
        let asked_at = self.students[(student.0 - SEATS) as usize].asked_at;
        if asked_at.is_some_and(|asked| self.now < asked + rest) {
            return false;
        }
        let here = self.position(student);
        let sees = |place| self.campus.transparent.is_clear(here, place);
        let is_nearer = |other: &Professor| {
            other.is_present
                && distance(other.mover.at, here) < distance(professor_at, here)
                && sees(other.mover.at)
        };
        sees(professor_at) && !self.professors.iter().any(is_nearer)
    }

    /// Puts a bubble on a professor's screen, and says how long it lasts.
    fn add_bubble(&mut self, target: AgentId, question: Option<u32>) -> Ticks {
        let professor = &mut self.professors[target.index()];
        let settings = &self.settings;
        let lasts = Ticks::from_seconds(
            professor.dice.between(settings.bubble_seconds_min, settings.bubble_seconds_max),
        );
        let on_screen = [professor.dice.unit(), professor.dice.unit()];
        professor.next_question = self.now + Ticks::from_seconds(settings.question_gap_seconds);
        professor.bubbles.push(Bubble { question, on_screen, since: self.now, until: self.now + lasts });
        lasts
    }

    pub(in crate::professor) fn count_chat(&mut self, sender: AgentId) {
        let Some(talker) = self.professors.get_mut(sender.index()) else { return };
        if !self.settings.chat_counts || self.now < talker.next_chat {
            return;
        }
        talker.next_chat = self.now + Ticks::from_seconds(self.settings.student_rest_seconds);
        for other in (0..SEATS).map(AgentId).filter(|&other| other != sender) {
            let professor = &self.professors[other.index()];
            if professor.is_present && self.now >= professor.next_question {
                self.add_bubble(other, None);
            }
        }
    }

    /// Of two who lose on one tick, the one is named whose last bubble fell further left, which the seed decides.
    pub(super) fn find_loser(&mut self, report: &mut Report<Self>) {
        let most = self.settings.most_bubbles as usize;
        let overwhelmed = (0..).zip(&self.professors).filter(|(_, professor)| professor.bubbles.len() > most);
        let from_left =
            |professor: &Professor| professor.bubbles.last().map(|bubble| bubble.on_screen[0].to_bits());
        let first = overwhelmed.min_by_key(|(_, professor)| from_left(professor));
        self.loser = first.map(|(seat, _)| AgentId(seat));
        if let Some(agent) = self.loser {
            report.event(ChaseEvent::Lost { agent });
        }
    }
}
