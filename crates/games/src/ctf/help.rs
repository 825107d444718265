//! The rules in words, for the page's help.

use super::{CtfSettings, Scoring};

/// The standard rules make one paragraph. With the league's there is a line for each topic, which starts with its name.
pub(super) fn describe_rules(settings: &CtfSettings) -> String {
    if !settings.has_league_rules() {
        return [goal(settings), flags(settings), fights(settings)].concat().join(" ");
    }
    let topics = [
        ("Goal", goal(settings)),
        ("Search", search(settings)),
        ("Cages", cages(settings)),
        ("Eyes", eyes(settings)),
        ("Flags", flags(settings)),
        ("Fights", fights(settings)),
    ];
    let mut lines = Vec::new();
    for (topic, sentences) in topics {
        if !sentences.is_empty() {
            lines.push(format!("{topic}: {}", sentences.join(" ")));
        }
    }
    lines.join("\n")
}

fn goal(settings: &CtfSettings) -> Vec<String> {
    match settings.scoring {
        Scoring::Capture => vec![
            "Carry the enemy's flag into your own base to score.".into(),
            format!(
                "The first team to {} wins, or else the one that leads when time is up.",
                settings.captures_to_win
            ),
        ],
        Scoring::Hold => vec![
            "Drop the enemy's flag in your own base, and score a point for each second that it lies there."
                .into(),
            "The team that leads when time is up wins.".into(),
        ],
    }
}

fn search(settings: &CtfSettings) -> Vec<String> {
    let mut sentences = Vec::new();
    if settings.hidden_flags {
        sentences.push("Each flag is hidden at one of its side's numbered stands.".into());
        if settings.scoring == Scoring::Capture {
            sentences.push("It moves after a capture.".into());
        }
    }
    sentences
}

fn cages(settings: &CtfSettings) -> Vec<String> {
    if !settings.cages {
        return Vec::new();
    }
    let change = if settings.hidden_flags { "the flag moves" } else { "the letter changes" };
    let mut sentences = vec![
        "It takes two to free a flag.".into(),
        "One waits at its cage, which shows a letter.".into(),
        format!("The other stands on the plate with that letter for {} s.", settings.plate_seconds),
        format!("A wrong plate sets off the alarm, and {change}."),
    ];
    if settings.tie_break {
        sentences.push("More time on the right plates wins a tie.".into());
    }
    sentences
}

fn eyes(settings: &CtfSettings) -> Vec<String> {
    let mut sentences = Vec::new();
    if settings.field_of_view < 360.0 {
        sentences.push(format!("A fighter sees only ahead, in a cone of {}°.", settings.field_of_view));
    }
    if settings.backstab_factor > 1.0 {
        sentences.push(format!("A blow from behind does {} times the damage.", settings.backstab_factor));
    }
    sentences
}

fn flags(settings: &CtfSettings) -> Vec<String> {
    let mut sentences = vec![match settings.scoring {
        Scoring::Capture => format!(
            "Touch your own dropped flag to send it home, or it goes by itself after {} s.",
            settings.flag_return_seconds
        ),
        Scoring::Hold => "No flag goes home by itself: to get yours back, carry it.".into(),
    }];
    if settings.quiet_thefts {
        sentences.insert(0, "A team is not told that its flag is gone: somebody has to see it.".into());
    }
    if settings.needs_own_flag {
        sentences.push("A team scores only while its own flag is home.".into());
    }
    if settings.carrier_slowdown > 0.0 {
        sentences.push("A carrier is slower.".into());
    }
    sentences
}

fn fights(settings: &CtfSettings) -> Vec<String> {
    let mut sentences = vec![format!(
        "A fighter who dies drops everything, and is back after {} s.",
        settings.respawn_seconds
    )];
    if settings.rout_seconds > 0.0 {
        sentences.push(format!("Each teammate who is dead already adds {} s.", settings.rout_seconds));
    }
    if settings.inventory_slots > 0 {
        sentences.push(format!(
            "A kit heals {} of a fighter's {} HP, and a power-up multiplies its damage by {} for {} s.",
            settings.kit_healing, settings.hp, settings.power_up_factor, settings.power_up_seconds
        ));
    }
    if settings.base_healing > 0.0 {
        sentences.push(format!("Your base heals {} HP a second.", settings.base_healing));
    }
    sentences
}
