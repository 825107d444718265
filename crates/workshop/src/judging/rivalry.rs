//! One mind against one rival, as a row of a report. A comparison has one such row, and a ladder one for each rung.

use hivestate_arena::{Comparison, Loss, Series, Verdict};
use hivestate_sim::{GameEntry, InputError, Source};

use crate::Choices;
use crate::protocol::{Replay, Row, Standing};

/// As many as the command `ladder` plays against a rung. A clear answer takes far fewer.
pub(super) const MOST_MATCHES: u64 = 200;
const LOSSES_SHOWN: usize = 3;

/// What is needed to play any match of a series again.
pub(super) struct Rivalry {
    /// All that those matches have in common.
    pub choices: Choices,
    /// What the page calls the judged mind.
    pub mind: String,
}

impl Rivalry {
    /// `rival` is what the page calls the other mind, and `name` what people do.
    pub fn row(&self, rival: &str, name: &str, comparison: &Comparison, is_settled: bool) -> Row {
        let mut replays = Vec::new();
        for loss in comparison.worst_losses.iter().take(LOSSES_SHOWN) {
            replays.push(Replay {
                label: format!("{}, on seed {}", comparison.loss_in_words(loss, name), loss.seed),
                choices: self.choices_of(loss, rival, comparison),
                side: loss.side,
                at: None,
            });
        }
        let standing = if is_settled { standing(comparison) } else { Standing::Pending };
        Row { name: name.into(), standing, details: details(comparison), replays }
    }

    fn choices_of(&self, loss: &Loss, rival: &str, comparison: &Comparison) -> Choices {
        let mut choices = self.choices.clone();
        choices.seed = loss.seed.to_string();
        choices.level.clone_from(&loss.level);
        if comparison.by_score.is_none() {
            choices.minds = vec![rival.into(); 2];
        }
        choices.minds[loss.side].clone_from(&self.mind);
        choices
    }
}

pub(super) fn standing(comparison: &Comparison) -> Standing {
    match comparison.verdict {
        Verdict::Better => Standing::Good,
        Verdict::Worse => Standing::Bad,
        _ => Standing::Unclear,
    }
}

/// A bot is a process with a clock, and would hold the match on show up.
pub(super) fn refuse_bots<'a>(minds: impl IntoIterator<Item = &'a Source>) -> Result<(), InputError> {
    match minds.into_iter().find(|mind| mind.is_bot()) {
        Some(bot) => {
            Err(InputError::new(format!("{} is a bot, which only the commands can judge", bot.name())))
        }
        None => Ok(()),
    }
}

/// As in `Up to 200 matches under the preset league, on bazaar, cloister.`
pub(super) fn series_in_words(game: &GameEntry, series: &Series) -> String {
    let mut words = format!("Up to {} matches of {}", series.matches, game.info.title);
    if let Some(preset) = series.setup.preset_name() {
        words += &format!(", under the preset {preset}");
    }
    if !series.setup.settings.is_empty() {
        words += &format!(", with {}", series.setup.settings.join(" "));
    }
    let levels: Vec<_> = series.levels.iter().map(Source::name).collect();
    if !levels.is_empty() {
        words += &format!(", on {}", levels.join(", "));
    }
    words + "."
}

fn details(comparison: &Comparison) -> Vec<String> {
    let Comparison { wins, losses, draws, repeats, .. } = comparison;
    if wins + losses + draws == 0 {
        return Vec::new();
    }
    let mut details = vec![format!("Won {wins}, lost {losses}, drew {draws}.")];
    if let Some(scores) = &comparison.by_score
        && let Some([own, rival]) = scores.means
    {
        details.push(format!("A mean of {own:.1} against {rival:.1}, by {}.", scores.scoring));
    }
    if *repeats > 0 {
        details.push(format!("{repeats} matches went just as earlier ones did, and are no new evidence."));
    }
    for forfeit in comparison.faults.iter().flatten() {
        let who = forfeit.brain.as_deref().unwrap_or(&forfeit.side);
        details.push(format!("{who} forfeited: {}.", forfeit.reason));
    }
    details
}
