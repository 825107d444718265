//! What a match is worth in training. Wins alone would leave the search blind until it had stumbled on one.

use crate::contest::{Played, SideTotals};

/// What a side gains by events of one kind that are about its agents.
struct Reward {
    kind: &'static str,
    /// No number of them is worth more than this, so that they never become the goal.
    most: f64,
    /// So many are worth half of that.
    half_at: f64,
}

/// They are in units of the game's score.
const REWARDS: &[Reward] = &[
    Reward { kind: "cage_opened", most: 1.5, half_at: 1.5 },
    // A wrong plate is a step towards the right one.
    Reward { kind: "alarm", most: 0.8, half_at: 1.5 },
    Reward { kind: "hit", most: 0.3, half_at: 150.0 },
    Reward { kind: "item_used", most: 0.3, half_at: 8.0 },
    Reward { kind: "pollen_gathered", most: 20.0, half_at: 50.0 },
    Reward { kind: "question", most: 20.0, half_at: 15.0 },
];
const FLAGS: Reward = Reward { kind: "flag_taken", most: 2.5, half_at: 1.5 };
/// What a side gains by the deaths of the other.
const KILLS: Reward = Reward { kind: "died", most: 1.2, half_at: 20.0 };
/// What a win is worth above a draw, and a draw above a loss.
const RESULT: f64 = 1.0;
/// A win gains up to this much by being quick, and a loss costs up to this much.
const HASTE: f64 = 3.0;
/// It is below any merit of a match that was played out.
const FORFEIT: f64 = -10_000.0;

/// What a generation is bred for. A brain that only raids and one that only defends may have a child that does both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Whole,
    Attack,
    Defence,
}

/// What one match was worth.
#[derive(Clone, Copy, Debug)]
pub struct Merit {
    attack: f64,
    defence: f64,
    /// The points of a match in which minds meet, and otherwise the score.
    pub result: f64,
}

impl Merit {
    pub fn of(played: &Played, is_by_score: bool) -> Self {
        if played.own.has_forfeited {
            return Self {
                attack: FORFEIT,
                defence: FORFEIT,
                result: if is_by_score { FORFEIT } else { 0.0 },
            };
        }
        let mut attack = played.own.score + rewards(&played.own, &played.other);
        let mut defence = -rewards(&played.other, &played.own);
        if is_by_score {
            return Self { attack, defence, result: played.own.score };
        }
        defence -= played.other.score;
        let stake = RESULT + HASTE * 60.0 / (60.0 + played.seconds);
        if played.points > 0.5 {
            attack += stake;
        } else if played.points < 0.5 {
            defence -= stake;
        }
        Self { attack, defence, result: played.points }
    }

    pub fn toward(self, aim: Aim) -> f64 {
        match aim {
            Aim::Whole => self.attack + self.defence,
            Aim::Attack => self.attack + 0.2 * self.defence,
            Aim::Defence => 0.2 * self.attack + self.defence,
        }
    }
}

fn rewards(side: &SideTotals, other: &SideTotals) -> f64 {
    // Otherwise the search learns to take a flag and drop it all day, and never to carry it.
    let thrown_away = (side.count("flag_dropped") - side.count("died")).max(0.0);
    let flags = FLAGS.worth((side.count(FLAGS.kind) - thrown_away).max(0.0));
    let kills = KILLS.worth(other.count(KILLS.kind));
    flags + kills + REWARDS.iter().map(|reward| reward.worth(side.count(reward.kind))).sum::<f64>()
}

impl Reward {
    fn worth(&self, count: f64) -> f64 {
        self.most * count / (count + self.half_at)
    }
}
