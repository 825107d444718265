//! What a page is told about a recording that does not play just as it was made.

use hivestate_sim::{FilmReason, Recording, Take, Ticks};

/// A sentence or two for each flaw that shows before it plays.
pub fn on_opening(recording: &Recording, take: &Take) -> Vec<String> {
    let mut flaws = Vec::new();
    match take.film_reason() {
        Some(FilmReason::OtherRules) => {
            flaws.push(
                "This recording was made under other rules. It plays, but cannot be simulated again.".into(),
            );
        }
        Some(FilmReason::CannotStart(error)) => flaws.push(format!(
            "This recording's match cannot be started again, so it plays from its frames: {}.",
            error.headline()
        )),
        _ => {}
    }
    if !recording.is_whole() {
        flaws.push(format!(
            "This recording was damaged or cut short. It plays up to {}.",
            recording.end().clock()
        ));
    }
    if let Some(tick) = recording.damaged_frames() {
        let effect = if take.is_film() {
            "Those parts are not shown"
        } else {
            "It plays by simulating the match again"
        };
        flaws.push(format!("This recording has damaged frames, first at {}. {effect}.", tick.clock()));
    }
    flaws
}

pub fn on_diverging(tick: Ticks) -> String {
    format!(
        "At {}, tick {}, this recording differs from its match simulated again, so it may be damaged. It now plays from its frames.",
        tick.clock(),
        tick.0
    )
}
