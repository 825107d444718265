//! Expectations about counts and results, `must_pass`, and the moment that a failed trial points at.

use hivestate_arena::{Scenario, ScenarioFile, Trial, Trying};
use hivestate_games::GAMES;
use hivestate_sim::{AgentId, InputError, Source, Ticks};

/// Nobody is in a raider's way.
const YARD: &str = "game = 'ctf'
seconds = 10
settings = { team_size = 1, base_radius = 1, hit_chance = 1 }
grid = '''
.............x
..............
R.a.........B.
'''
place.a = { name = 'red 1' }
place.x = { name = 'blue 1' }
place.B = {}
";
const RAIDER: &str = "brain raider for ctf
state raid {
  do move_to(enemy_base), collect(enemy_flag)
  when has_flag -> carry
}
state carry {
  do move_to(own_base)
  when not has_flag -> raid
}";
const STILL: &str = "brain still for ctf";
const BLINKER: &str = "brain blinker for ctf\nstate one { after 1s -> two }\nstate two { after 1s -> one }";
const KILLER: &str = "brain killer for ctf\ndo pursue(nearest(enemies)), attack(nearest(enemies))";

fn scenario(text: &str) -> Result<Scenario, InputError> {
    let beside = [Source::new("raider.brain", RAIDER), Source::new("killer.brain", KILLER)];
    Ok(ScenarioFile::parse(&Source::new("a.scenario", text), &beside, GAMES)?.scenarios.remove(0))
}

fn in_yard(keys: &str, expectation: &str) -> Scenario {
    scenario(&format!("{YARD}{keys}\nexpect = ['{expectation}']")).unwrap()
}

fn trial(scenario: &Scenario, brain: &str) -> Trial {
    scenario.try_out(&Source::new("mine", brain)).unwrap()
}

/// The ticks of the events of one kind, from a match that no judge watches.
fn ticks_of(kind: &str, scenario: &Scenario, brain: &str, seed: u64) -> Vec<Ticks> {
    let mut take = scenario.start(&Source::new("mine", brain), seed).unwrap();
    let mut ticks = Vec::new();
    while !take.is_finished() {
        take.tick();
        if take.shown().events().iter().any(|event| event.kind() == kind) {
            ticks.push(take.shown().now());
        }
    }
    ticks
}

#[test]
fn counts_and_results_pass_up_to_their_bounds_and_say_why_they_fail() {
    const RIVAL: &str = "against = 'raider.brain'";
    for (keys, brain, expectation, complaint) in [
        ("", RAIDER, "emits scored at least 2 times", None),
        ("", RAIDER, "emits scored at least 3 times", Some("it did only twice; red 1 entered raid")),
        ("", RAIDER, "emits scored at most 2 times", None),
        ("", RAIDER, "emits scored at most 1 time", Some("it did twice, and went over the limit at")),
        ("", RAIDER, "emits scored at most 1 time after 6s", None),
        ("", RAIDER, "emits scored within 1s", Some("it did not in time, but only at")),
        ("", BLINKER, "enters two at least 5 times", None),
        ("", BLINKER, "enters two at least 6 times", Some("it did only 5 times")),
        ("", BLINKER, "changes state at most 9 times", None),
        ("", BLINKER, "changes state at most 8 times", Some("it did 9 times")),
        ("", BLINKER, "never changes state within 1s", None),
        ("", STILL, "reaches B", Some("it did not, and came no nearer than 10.0 units")),
        ("", RAIDER, "wins", None),
        ("", RAIDER, "never wins", Some("it won, with red 2, blue 0")),
        ("", STILL, "wins", Some("it was a draw, with red 0, blue 0")),
        ("", STILL, "never loses", None),
        (RIVAL, STILL, "loses", None),
        (RIVAL, STILL, "never loses", Some("it lost, with red 0, blue ")),
        ("side = 'blue'\nagainst = 'raider.brain'", STILL, "wins", Some("it lost, with red 2, blue 0")),
        ("", RAIDER, "scores at least 2", None),
        ("", RAIDER, "scores at least 2.5", Some("the score was 2")),
        ("", RAIDER, "scores at most 2", None),
        ("", RAIDER, "scores at most 1", Some("the score was 2")),
    ] {
        let failures = trial(&in_yard(keys, expectation), brain).failures;
        match complaint {
            Some(words) => {
                let wanted = format!("{expectation}: {words}");
                assert!(failures.len() == 1 && failures[0].starts_with(&wanted), "{wanted}: {failures:?}");
            }
            None => assert_eq!(failures, [""; 0]),
        }
    }
}

#[test]
fn a_new_life_a_restart_and_a_new_leaf_are_no_change_of_state() {
    let brain = "brain b for ctf
state fresh { when hp < 100 -> hurt }
state hurt {
  after 0.5s -> hurt
  sequence { wait 0.1s\n do stop until time_in(hurt) > 0.3s }
}";
    let text = YARD.replace("hit_chance = 1", "hit_chance = 1, respawn_seconds = 3");
    // It is hurt once in each of two lives.
    let twice = scenario(&format!(
        "{text}against = 'killer.brain'\nexpect = ['enters fresh at least 2 times', 'changes state at least 2 times', 'changes state at most 2 times']"
    ));
    assert_eq!(trial(&twice.unwrap(), brain).failures, [""; 0]);
}

#[test]
fn a_label_takes_the_place_of_the_sentence() {
    let labelled = scenario(&format!("{YARD}expect = [{{ that = 'emits scored', label = 'Red scores' }}]"));
    assert_eq!(trial(&labelled.unwrap(), BLINKER).failures, ["Red scores: it did not"]);
}

#[test]
fn a_new_verb_in_an_older_sentence_is_still_a_name() {
    let brain = "brain b for ctf\nstate wins { sequence scores { wait 20s } }";
    for expectation in ["enters wins", "ends in wins", "runs scores"] {
        assert_eq!(trial(&in_yard("", expectation), brain).failures, [""; 0]);
    }
    let failures = trial(&in_yard("", "wins 1 emits hit"), brain).failures;
    assert_eq!(failures, ["wins 1 emits hit: there is no such agent"]);
}

#[test]
fn a_mistake_in_a_count_or_a_result_names_its_line_and_its_cause() {
    for (keys, cause) in [
        ("expect = ['red 1 wins']", "takes no agent"),
        ("expect = ['wins within 2s']", "no word may follow"),
        ("expect = ['scores 3']", "write `scores at least 3`"),
        ("expect = ['never scores at least 3']", "write `scores at least 3`"),
        ("expect = ['scores at least nan']", "`nan` is not a score"),
        ("expect = ['emits hit at least 1.5 times']", "`1.5` is not a count"),
        ("expect = ['emits hit at least 0 times']", "always true"),
        ("expect = ['never emits hit at most 2 times']", "`never` takes no count"),
        ("expect = ['runs raid at most 2 times']", "can be counted"),
        ("expect = ['changes']", "`changes state at most 5 times`"),
        ("expect = [3]", "a sentence in quotes"),
        ("expect = [{ that = 'wins', lable = 'Win' }]", "a table with two texts"),
        ("must_pass = 4\nseeds = 3\nexpect = ['wins']", "`must_pass` must be from 1 to 3"),
        ("must_pass = 0\nexpect = ['wins']", "`must_pass` must be from 1 to 1"),
    ] {
        let error = scenario(&format!("game = 'ctf'\n{keys}")).unwrap_err();
        assert!(error.diagnostics()[0].line == Some(2) && error.to_string().contains(cause), "{error}");
    }
    let error = scenario("game = 'bees'\nexpect = ['wins']").unwrap_err();
    assert!(error.to_string().contains("`bees` has one side"), "{error}");
}

#[test]
fn a_failure_points_at_the_tick_that_shows_it() {
    let moment = |keys: &str, expectation: &str, brain: &str| {
        let trial = trial(&in_yard(keys, expectation), brain);
        assert_eq!(trial.agent, Some(AgentId(0)), "{expectation}");
        trial.tick
    };
    let scores = ticks_of("scored", &in_yard("", "wins"), RAIDER, 0);
    assert_eq!(moment("", "never emits scored", RAIDER), scores[0]);
    assert_eq!(moment("", "emits scored at most 1 time", RAIDER), scores[1]);
    assert_eq!(moment("", "scores at most 0", RAIDER), scores[0] - Ticks(60));
    assert_eq!(moment("", "emits scored within 3s", STILL), Ticks(90));
    assert_eq!(moment("", "emits scored", STILL), Ticks(299));
    assert_eq!(moment("", "changes state at most 2 times", BLINKER), Ticks(91));
    assert_eq!(moment("", "enters nowhere", BLINKER), Ticks(1));
    // The first failure decides, and a rival's deed is shown through an agent of the side under test.
    assert_eq!(moment("", "blue 1 emits hit within 2s', 'emits scored within 1s", STILL), Ticks(60));

    let raided = "against = 'raider.brain'";
    let last_loss = *ticks_of("scored", &in_yard(raided, "wins"), STILL, 0).last().unwrap();
    assert_eq!(moment(raided, "wins", STILL), last_loss - Ticks(60));

    // The dead do not think, so these go back to the last tick of the life.
    let hunted = "against = 'killer.brain'";
    let death = ticks_of("died", &in_yard(hunted, "wins"), STILL, 0)[0];
    assert_eq!(moment(hunted, "never emits died", STILL), death - Ticks(1));
    assert_eq!(moment(hunted, "emits scored within 7s", STILL), death - Ticks(1));
}

#[test]
fn a_failure_of_anybody_points_at_the_one_who_did_it() {
    let text = "game = 'ctf'\nexpect = ['anybody never enters odd']";
    let trial = trial(
        &scenario(text).unwrap(),
        "brain b for ctf\nwhen number == 2 and time > 1 -> odd\nstate usual {}\nstate odd {}",
    );
    assert_eq!((trial.tick, trial.agent), (Ticks(32), Some(AgentId(2))));
}

#[test]
fn must_pass_allows_some_seeds_to_fail_and_stops_when_the_verdict_is_certain() {
    let gambler = RAIDER
        .replace("state raid {", "var luck = random()\nstate raid {\n when luck < 0.5 -> sulk")
        + "\nstate sulk {}";
    let out_of_eight =
        |must_pass: usize| in_yard(&format!("seeds = 8\nmust_pass = {must_pass}"), "emits scored");
    let is_lucky = |&seed: &u64| !ticks_of("scored", &out_of_eight(1), &gambler, seed).is_empty();
    let (lucky, unlucky): (Vec<_>, Vec<_>) = (0..8).partition(is_lucky);
    assert!(lucky.len() >= 2 && unlucky.len() >= 2, "{lucky:?}");

    assert_eq!(trial(&out_of_eight(lucky.len()), &gambler).failures, [""; 0]);
    let failed = trial(&out_of_eight(lucky.len() + 1), &gambler);
    assert_eq!(failed.seed, unlucky[0]);
    let tally = format!(
        "it has to pass {} of 8 matches, and failed {} of the first {}",
        lucky.len() + 1,
        unlucky.len(),
        unlucky.last().unwrap() + 1
    );
    assert_eq!(failed.failures[1..], [tally]);

    let mut trying = Trying::new(&out_of_eight(1), &Source::new("mine", &gambler)).unwrap();
    trying.advance(u32::MAX).unwrap();
    assert_eq!(u64::from(trying.seeds_played()), lucky[0] + 1);
}

#[test]
fn a_forfeit_fails_whatever_must_pass_allows() {
    let mut scenario = in_yard("seeds = 4\nmust_pass = 1", "never emits hit");
    scenario.budget = Some(1);
    let mut trying = Trying::new(&scenario, &Source::new("mine", RAIDER)).unwrap();
    trying.advance(u32::MAX).unwrap();
    assert_eq!(trying.seeds_played(), 1);
    assert!(trying.result().failures[0].starts_with("mine forfeits"), "{:?}", trying.result());
}

#[test]
fn a_trial_in_steps_keeps_to_its_ticks_and_can_move_to_another_thread() {
    let scenario = in_yard("seeds = 3\nmust_pass = 2", "emits scored");
    let mut trying = Trying::new(&scenario, &Source::new("mine", BLINKER)).unwrap();
    assert_eq!(trying.advance(0).unwrap(), 0);
    assert_eq!(trying.advance(350).unwrap(), 350);
    assert!(!trying.is_done() && trying.seeds_played() == 1 && trying.result().failures.is_empty());
    let finishing = std::thread::spawn(move || (trying.advance(1000).unwrap(), trying));
    let (played, mut trying) = finishing.join().unwrap();
    assert!(played == 250 && trying.is_done());
    assert_eq!(trying.advance(10).unwrap(), 0);
    assert_eq!(format!("{:?}", trying.result()), format!("{:?}", trial(&scenario, BLINKER)));
    assert!(Trying::new(&scenario, &Source::new("mine", "brain b for ctf\nwhen")).is_err());
}
