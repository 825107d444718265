//! The rules in words, for the page's help.

use super::ChaseSettings;

pub(super) fn describe_rules(settings: &ChaseSettings) -> String {
    let mut sentences = vec![
        "Keep away from the students.".to_string(),
        format!(
            "One who comes close asks a question, and with {} on your screen you lose, which ends the game for \
             everybody.",
            settings.most_bubbles + 1
        ),
    ];
    // A rest is worth knowing of only if it outlasts the question.
    if settings.student_rest_seconds > settings.bubble_seconds_max {
        sentences.push(format!(
            "A student who has asked cannot ask again for {} s.",
            settings.student_rest_seconds
        ));
    }
    if settings.chat_counts {
        sentences.push("Another player's chat counts as a question.".into());
    }
    sentences.push(
        "Students see only what no building hides, tell their own group, and cannot jump the water as you can.".into(),
    );
    sentences.join(" ")
}
