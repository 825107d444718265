//! The figures of one mind against another.

use hivestate_sim::Source;

use crate::Outcome;
use crate::contest::{Contest, Fixture, Played};
use crate::estimate::{Estimate, mean};

/// The matches of one mind against another.
pub struct Duel {
    pub played: Vec<Played>,
}

impl Duel {
    pub fn play(contest: &Contest, mind: &Source, opponent: &Source, fixtures: &[Fixture]) -> Outcome<Self> {
        Ok(Self { played: contest.play_all(mind, opponent, fixtures)? })
    }

    /// The first mind's share of the points.
    pub fn share(&self) -> Estimate {
        Estimate::of_share(&self.played.iter().map(|played| played.points).collect::<Vec<_>>())
    }

    /// The wins, and the means for a match. The first mind's numbers come first.
    pub fn details(&self) -> String {
        let count = |points: f64| self.played.iter().filter(|played| played.points == points).count();
        let average = |of: fn(&Played) -> f64| mean(self.played.iter().map(of));
        let mut details = format!(
            "{} won, {} drawn, {} lost; captures {:.1}:{:.1}, deaths {:.1}:{:.1}, {:.0} s",
            count(1.0),
            count(0.5),
            count(0.0),
            average(|played| played.own.score),
            average(|played| played.other.score),
            average(|played| played.own.count("died")),
            average(|played| played.other.count("died")),
            average(|played| played.seconds),
        );
        let own_forfeits = self.played.iter().filter(|played| played.own.has_forfeited).count();
        let other_forfeits = self.played.iter().filter(|played| played.other.has_forfeited).count();
        if own_forfeits + other_forfeits > 0 {
            details += &format!(", forfeits {own_forfeits}:{other_forfeits}");
        }
        details
    }
}
