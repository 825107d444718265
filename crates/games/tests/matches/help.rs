//! The rules that the page's help gives.

use hivestate_games::find;
use hivestate_sim::Setup;

fn rules(game: &str, settings: &[&str]) -> String {
    let mut setup = Setup::default();
    setup.settings = settings.iter().map(|&setting| setting.into()).collect();
    find(game).unwrap().describe_rules(&setup).unwrap()
}

#[test]
fn they_are_those_of_the_settings_in_play() {
    for (game, setting, usual, changed) in [
        ("ctf", "scoring=hold", "into your own base to score", "a point for each second"),
        ("ctf", "scoring=hold", "send it home", "No flag goes home by itself"),
        ("ctf", "captures_to_win=77", "The first team to", "The first team to 77 wins"),
        ("ctf", "hidden_flags=true", "Carry the enemy's flag", "hidden at one of its side's numbered stands"),
        ("ctf", "cages=true", "Carry the enemy's flag", "sets off the alarm, and the letter changes"),
        ("ctf", "quiet_thefts=true", "Carry the enemy's flag", "somebody has to see it"),
        ("ctf", "rout_seconds=7", "is back after", "dead already adds 7 s"),
        ("ctf", "field_of_view=90", "Carry the enemy's flag", "in a cone of 90°"),
        ("ctf", "backstab_factor=4", "Carry the enemy's flag", "from behind does 4 times the damage"),
        ("bees", "flowers=0", "gather its pollen", "No flowers grow"),
        ("bees", "steer_by_force=true", "gather its pollen", "flies each bee by a force"),
        ("professor", "most_bubbles=20", "on your screen", "with 21 on your screen"),
        ("professor", "student_rest_seconds=90", "asks a question", "cannot ask again for 90 s"),
    ] {
        let standard = rules(game, &[]);
        assert!(standard.contains(usual) && !standard.contains(changed), "{standard}");
        assert!(rules(game, &[setting]).contains(changed), "{setting}");
    }
    assert!(!rules("ctf", &["cages=true"]).contains("wins a tie"));
    assert!(rules("ctf", &["cages=true", "tie_break=true"]).contains("wins a tie"));
    assert!(!rules("ctf", &["scoring=hold"]).contains("send it home"));
}
