//! The rules in words, for the page's help.

use super::{CtfSettings, Scoring};

pub(super) fn describe_rules(settings: &CtfSettings) -> String {
    let mut sentences = scoring_rules(settings);
    if settings.needs_own_flag {
        sentences.push("A team scores only while its own flag is home.".into());
    }
    if settings.carrier_slowdown > 0.0 {
        sentences.push("A carrier is slower.".into());
    }
    sentences.push(format!(
        "A fighter who dies drops everything, and is back after {} s.",
        settings.respawn_seconds
    ));
    if settings.inventory_slots > 0 {
        sentences.push(format!(
            "A kit heals {} of a fighter's {} HP, and a power-up multiplies its damage by {} for {} s.",
            settings.kit_healing, settings.hp, settings.power_up_factor, settings.power_up_seconds
        ));
    }
    if settings.base_healing > 0.0 {
        sentences.push(format!("Your base heals {} HP a second.", settings.base_healing));
    }
    sentences.join(" ")
}

fn scoring_rules(settings: &CtfSettings) -> Vec<String> {
    match settings.scoring {
        Scoring::Capture => vec![
            "Carry the enemy's flag into your own base to score.".into(),
            format!(
                "The first team to {} wins, or else the one that leads when time is up.",
                settings.captures_to_win
            ),
            format!(
                "Touch your own dropped flag to send it home, or it goes by itself after {} s.",
                settings.flag_return_seconds
            ),
        ],
        Scoring::Hold => vec![
            "Drop the enemy's flag in your own base, and score a point for each second that it lies there."
                .into(),
            "The team that leads when time is up wins.".into(),
            "No flag goes home by itself: to get yours back, carry it.".into(),
        ],
    }
}
