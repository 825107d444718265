//! Searches for values that satisfy a list of formulas, by narrowing the range of each unknown.

use super::logic::{Formula, Gate, Logic, Unknown};

/// Steps for one question, and for a whole brain. The worst case is exponential.
const WORK_EACH: u64 = 400_000;
const WORK_IN_ALL: u64 = 30_000_000;

#[derive(Default)]
pub(super) struct Solver {
    pub has_given_up: bool,
    work: u64,
    work_limit: u64,
    ranges: Vec<[i32; 2]>,
    /// Each narrowing, with the range before it.
    trail: Vec<(Unknown, [i32; 2])>,
    /// Linked lists of what is still to be satisfied. Each entry has the place of the next.
    goals: Vec<(Formula, Option<usize>)>,
    /// The alternatives not yet tried: their goals, and the length of the trail.
    choices: Vec<(usize, usize)>,
    /// What the ranges satisfy at present, for the next question of a series. Each has the length of the trail after it.
    satisfied: Vec<(Formula, usize)>,
}

struct OutOfWork;

enum Answer {
    Satisfied,
    /// The formulas at these positions cannot all be true.
    Conflict(Vec<usize>),
}

impl Solver {
    /// Counts work that is done elsewhere, and says whether there was any left.
    pub fn afford(&mut self, work: usize) -> bool {
        self.work += work as u64;
        self.has_given_up |= self.work > WORK_IN_ALL;
        self.work <= WORK_IN_ALL
    }

    /// The positions of some formulas that cannot all be true, if that can be shown.
    pub fn conflict(&mut self, logic: &Logic, formulas: &[Formula]) -> Option<Vec<usize>> {
        match self.search(logic, formulas) {
            Ok(Answer::Conflict(core)) => Some(core),
            Ok(Answer::Satisfied) | Err(OutOfWork) => None,
        }
    }

    /// The same, for a series of questions that start alike. It goes on from the values that the last one found, so
    /// none of the formulas may be forgotten later.
    pub fn conflict_in_series(&mut self, logic: &Logic, formulas: &[Formula]) -> Option<Vec<usize>> {
        let pairs = self.satisfied.iter().zip(formulas);
        let shared = pairs.take_while(|((satisfied, _), formula)| satisfied == *formula).count();
        self.satisfied.truncate(shared);
        self.undo(self.satisfied.last().map_or(0, |&(_, trail)| trail));
        self.begin(logic);
        for &formula in &formulas[shared..] {
            if !matches!(self.extend(logic, [formula]), Ok(true)) {
                return self.conflict(logic, formulas);
            }
            self.satisfied.push((formula, self.trail.len()));
        }
        None
    }

    /// The positions of some `suspects` that cannot all be true along with `given`, with none to spare.
    pub fn least_conflict(
        &mut self,
        logic: &Logic,
        given: &[Formula],
        suspects: &[Formula],
    ) -> Option<Vec<usize>> {
        let mut formulas = [given, suspects].concat();
        let core = self.conflict(logic, &formulas)?;
        let mut needed: Vec<_> =
            core.into_iter().filter_map(|index| index.checked_sub(given.len())).collect();
        needed.sort_unstable();
        needed.dedup();
        for spared in needed.clone().into_iter().rev() {
            let others = needed.iter().filter(|&&index| index != spared);
            formulas.truncate(given.len());
            formulas.extend(others.map(|&index| suspects[index]));
            if self.conflict(logic, &formulas).is_some() {
                needed.retain(|&index| index != spared);
            }
        }
        Some(needed)
    }

    /// Whether values were found that make all the formulas true.
    pub fn satisfies(&mut self, logic: &Logic, formulas: &[Formula]) -> bool {
        matches!(self.search(logic, formulas), Ok(Answer::Satisfied))
    }

    fn search(&mut self, logic: &Logic, formulas: &[Formula]) -> Result<Answer, OutOfWork> {
        self.satisfied.clear();
        self.begin(logic);
        let answer = self.grow_core(logic, formulas);
        self.has_given_up |= answer.is_err();
        answer
    }

    fn begin(&mut self, logic: &Logic) {
        self.ranges.extend_from_slice(&logic.ranges[self.ranges.len()..]);
        self.work_limit = WORK_IN_ALL.min(self.work + WORK_EACH);
    }

    /// Most formulas can be satisfied one after another, without going back on an earlier one. A formula that
    /// cannot joins a list, the core, and only the core is searched with full backtracking. So a conflict among a
    /// few rules is not lost among the choices of hundreds of others.
    fn grow_core(&mut self, logic: &Logic, formulas: &[Formula]) -> Result<Answer, OutOfWork> {
        let mut core = Vec::new();
        'search: loop {
            self.undo(0);
            if !self.extend(logic, core.iter().map(|&at| formulas[at]))? {
                return Ok(Answer::Conflict(core));
            }
            for (at, &formula) in formulas.iter().enumerate() {
                if !self.extend(logic, [formula])? {
                    core.push(at);
                    continue 'search;
                }
            }
            return Ok(Answer::Satisfied);
        }
    }

    /// Narrows the ranges until the formulas are true, the last one first, or says that they cannot be.
    fn extend(
        &mut self,
        logic: &Logic,
        formulas: impl IntoIterator<Item = Formula>,
    ) -> Result<bool, OutOfWork> {
        self.goals.clear();
        self.choices.clear();
        let mut next = None;
        for formula in formulas {
            next = Some(self.push(formula, next));
        }
        while let Some((formula, rest)) = next.map(|goal| self.goals[goal]) {
            self.work += 1;
            if self.work > self.work_limit {
                return Err(OutOfWork);
            }
            next = match (logic.gate(formula), formula.is_negated()) {
                (Gate::And(one, other), false) => {
                    let rest = self.push(other, rest);
                    Some(self.push(one, Some(rest)))
                }
                (Gate::And(..), true) if self.is_settled(logic, formula, 4) => rest,
                (Gate::And(one, other), true) => {
                    let alternative = self.push(!other, rest);
                    self.choices.push((alternative, self.trail.len()));
                    Some(self.push(!one, rest))
                }
                (Gate::True, false) => rest,
                (Gate::AtMost(unknown, bound), is_above) if self.narrow(unknown, bound, is_above) => rest,
                _ => {
                    let Some((alternative, trail)) = self.choices.pop() else { return Ok(false) };
                    self.undo(trail);
                    Some(alternative)
                }
            };
        }
        Ok(true)
    }

    /// Whether a look this deep shows a formula to be true already, so that no choice need be made for it.
    fn is_settled(&mut self, logic: &Logic, formula: Formula, depth: u32) -> bool {
        self.work += 1;
        match (logic.gate(formula), formula.is_negated()) {
            (Gate::True, is_negated) => !is_negated,
            (Gate::AtMost(unknown, bound), false) => self.ranges[unknown.0 as usize][1] <= bound,
            (Gate::AtMost(unknown, bound), true) => self.ranges[unknown.0 as usize][0] > bound,
            _ if depth == 0 => false,
            (Gate::And(one, other), false) => {
                self.is_settled(logic, one, depth - 1) && self.is_settled(logic, other, depth - 1)
            }
            (Gate::And(one, other), true) => {
                self.is_settled(logic, !one, depth - 1) || self.is_settled(logic, !other, depth - 1)
            }
        }
    }

    /// Keeps an unknown above a bound, or else at most at it. It says whether any value is left.
    fn narrow(&mut self, unknown: Unknown, bound: i32, is_above: bool) -> bool {
        let before = self.ranges[unknown.0 as usize];
        let [mut low, mut high] = before;
        if is_above {
            low = low.max(bound + 1);
        } else {
            high = high.min(bound);
        }
        if low > high {
            return false;
        }
        if [low, high] != before {
            self.trail.push((unknown, before));
            self.ranges[unknown.0 as usize] = [low, high];
        }
        true
    }

    fn undo(&mut self, length: usize) {
        for (unknown, range) in self.trail.drain(length..).rev() {
            self.ranges[unknown.0 as usize] = range;
        }
    }

    fn push(&mut self, formula: Formula, rest: Option<usize>) -> usize {
        self.goals.push((formula, rest));
        self.goals.len() - 1
    }
}
