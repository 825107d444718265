//! Which options of a `best` can win. It mirrors `run/scores.rs`.

use super::Checker;
use super::logic::Formula;
use super::translate::Moment;
use super::turn::are_exclusive;
use crate::notes::OptionNote;
use crate::program::{Best, BestOption, Rule};
use crate::{RuleId, StateId};

/// What it costs to compare one option with another, in steps of the solver.
const WORK_PER_PAIR: usize = 20;

/// What is known of one `best`.
pub(super) struct Contest {
    first_rule: RuleId,
    state: StateId,
    /// By moment.
    rankings: [Ranking; 2],
}

/// The options at one moment. There are none if the work ran out before their turn.
struct Ranking {
    options: Vec<Contender>,
    /// That the winner is an option which can win, and that there is one if any counts.
    is_consistent: Formula,
}

#[derive(Clone)]
pub(super) struct Contender {
    pub passes_its_if: Formula,
    pub is_above_zero: Formula,
    pub counts: Formula,
    /// For each option, that it counts and is sure to come out ahead of this one.
    pub is_beaten_by: Vec<Formula>,
}

impl Checker<'_> {
    pub(super) fn weigh_options(&mut self) {
        let program = self.program;
        for (rule, note) in program.all_rules().zip(&program.notes.rules) {
            if let Some(OptionNote { best, position: 0, .. }) = note.option {
                let rankings = [Moment::Now, Moment::Next].map(|moment| self.ranking(best, moment));
                self.contests.push(Contest { first_rule: rule.id, state: rule.state, rankings });
            }
        }
    }

    /// What is known of the winners of the `best`s that can be tried before a rule, and of its own.
    pub(super) fn known_of_winners(&mut self, rule: &Rule, moment: Moment) -> Vec<Formula> {
        let program = self.program;
        let earlier = self.contests.partition_point(|contest| contest.first_rule <= rule.id);
        if program.notes.rules[rule.id.index()].message.is_some() || !self.solver.afford(earlier) {
            return Vec::new();
        }
        let contests = self.contests[..earlier].iter();
        let tried = contests.filter(|contest| !are_exclusive(program, contest.state, rule.state));
        tried.map(|contest| contest.rankings[moment as usize].is_consistent).collect()
    }

    /// That an option wins, whatever the scores are within their bounds.
    pub(super) fn surely_wins(&mut self, option: &OptionNote, moment: Moment) -> Formula {
        let options = &self.contests[option.best].rankings[moment as usize].options;
        let logic = &mut self.translator.logic;
        let mut wins = options.get(option.position).map_or(Formula::FALSE, |own| own.counts);
        for (position, other) in options.iter().enumerate() {
            if position != option.position {
                let loses = logic.or(!other.counts, other.is_beaten_by[option.position]);
                wins = logic.and(wins, loses);
            }
        }
        wins
    }

    fn ranking(&mut self, index: usize, moment: Moment) -> Ranking {
        let best = &self.program.bests[index];
        let count = best.options.len();
        if !self.solver.afford(count * count * WORK_PER_PAIR) {
            return Ranking { options: Vec::new(), is_consistent: Formula::TRUE };
        }
        let mut options: Vec<_> = best.options.iter().map(|option| self.contender(option, moment)).collect();
        let margin = self.margin(best, moment);
        for loser in 0..count {
            for winner in 0..count {
                let is_ahead = self.is_surely_ahead(best, margin, winner, loser, moment);
                let is_beaten = self.translator.logic.and(options[winner].counts, is_ahead);
                options[loser].is_beaten_by.push(is_beaten);
            }
        }

        let mut none_wins = self.translator.wins(index, count, moment);
        let mut one_wins = Formula::FALSE;
        for (position, option) in options.iter().enumerate() {
            let mut wins = self.translator.wins(index, position, moment);
            let logic = &mut self.translator.logic;
            wins = logic.and(wins, option.counts);
            for &is_beaten in &option.is_beaten_by {
                wins = logic.and(wins, !is_beaten);
            }
            one_wins = logic.or(one_wins, wins);
            none_wins = logic.and(none_wins, !option.counts);
        }
        Ranking { options, is_consistent: self.translator.logic.or(none_wins, one_wins) }
    }

    fn contender(&mut self, option: &BestOption, moment: Moment) -> Contender {
        let translator = &mut self.translator;
        let passes_its_if = option.condition.map_or(Formula::TRUE, |guard| translator.truth(guard, moment));
        let has_value = translator.has_value(option.score, moment);
        let is_positive = translator.is_positive(option.score, moment);
        let is_above_zero = translator.logic.and(has_value, is_positive);
        let counts = translator.logic.and(passes_its_if, is_above_zero);
        Contender { passes_its_if, is_above_zero, counts, is_beaten_by: Vec::new() }
    }

    /// The least and the most that the margin can be. One that is absent is 0.
    fn margin(&mut self, best: &Best, moment: Moment) -> [f32; 2] {
        let Some(margin) = best.margin else { return [0.0; 2] };
        let bounds = self.translator.bounds(margin);
        if self.translator.has_value(margin, moment) == Formula::TRUE {
            [bounds.low, bounds.high]
        } else {
            [bounds.low.min(0.0), bounds.high.max(0.0)]
        }
    }

    /// That one option comes out ahead of another, given that both count.
    fn is_surely_ahead(
        &mut self,
        best: &Best,
        [least_margin, most_margin]: [f32; 2],
        winner: usize,
        loser: usize,
        moment: Moment,
    ) -> Formula {
        if winner == loser {
            return Formula::FALSE;
        }
        let translator = &self.translator;
        let [winner_score, loser_score] = [winner, loser].map(|option| best.options[option].score);
        let least = translator.bounds(winner_score).low.max(0_f32.next_up());
        let most = translator.bounds(loser_score).high;
        let are_alike = translator.facts(winner_score).shape == translator.facts(loser_score).shape;
        let wins_ties = winner < loser;
        let is_ahead = |gain: f32, losers_gain: f32| {
            let is_level = least + gain >= most + losers_gain || (are_alike && gain >= losers_gain);
            Formula::TRUE.equal_to(least + gain > most + losers_gain || (wins_ties && is_level))
        };

        let [winner_gains, loser_gains] = [winner, loser].map(|option| {
            best.options[option].target.map_or(Formula::FALSE, |target| translator.active(target, moment))
        });
        let logic = &mut self.translator.logic;
        let if_it_gains =
            logic.either(loser_gains, is_ahead(least_margin, most_margin), is_ahead(least_margin, 0.0));
        let otherwise = logic.either(loser_gains, is_ahead(0.0, most_margin), is_ahead(0.0, 0.0));
        logic.either(winner_gains, if_it_gains, otherwise)
    }

    /// The formulas of an option, unless the work ran out before its turn.
    pub(super) fn contender_now(&self, option: &OptionNote) -> Option<&Contender> {
        self.contests[option.best].rankings[Moment::Now as usize].options.get(option.position)
    }
}
