use serde_json::{Value, json};

use super::{bare, result_of};
use crate::program::Folder;

#[test]
fn each_starter_plays_its_game_well_and_may_print_anywhere() {
    let folder = Folder::with(&[]);
    let play = |game: &str, options: &str| {
        folder.output(&format!("new {game} {game}.py"), 0);
        let text = String::from_utf8(folder.read(&format!("{game}.py"))).unwrap();
        let chatty = text.replace(
            "class Bot:",
            "print('loading')\nclass Bot:\n    end = lambda _, result: print('farewell')",
        );
        folder.write(
            "bot.py",
            chatty.replacen("for me in agents:", "for me in agents:\n            print('é', me.id)", 1),
        );
        let output = folder.run(&format!("run {game} --json --bank-ms 60000 {options}"), "");
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(["] loading", "] é ", "] farewell"].iter().all(|line| log.contains(line)));
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    };
    assert_eq!(play("ctf", "--red bot.py --set captures_to_win=2")["score"]["red"], 2);
    assert_eq!(play("bees", "--mind bot.py")["bees"], 10);
    assert_eq!(play("professor", "--mind bot.py --professor statue")["loser"], 0);
}

#[test]
fn the_javascript_example_captures_flags() {
    let folder = Folder::with(&[("my bot.mjs", include_bytes!("../../../../../examples/js_bot/bot.mjs"))]);
    let line = r#"run ctf --json --blue idle --set captures_to_win=1 --red "exec:node 'my bot.mjs'""#;
    assert_eq!(folder.json(line, "")[0]["score"]["red"], 1);
}

#[test]
fn a_bot_has_the_senses_and_commands_of_a_brain_and_so_plays_the_same_match() {
    let brain = b"brain twin for ctf\nlet foe = nearest(enemies)
        state go {\ndo move_to(first(foe, enemy_base))\ndo attack(foe) if foe.in_range\n}";
    let bot = bare(
        "for me in told['agents']:
    foe = next(iter(me['senses']['enemies']), None)
    swing = foe if foe is not None and me['things'][str(foe)]['in_range'] else None
    goal = me['senses']['enemy_base'] if foe is None else foe
    agents.append({'id': me['id'], 'state': 'go', 'commands': [['move_to', goal], ['attack', swing]]})",
    )
    .replace("told['agents'][0]", "None");
    let folder = Folder::with(&[("twin.brain", brain), ("twin.py", bot.as_bytes())]);
    let by_brain = folder.json("run ctf --json --seconds 40 --red twin.brain", "");
    let by_bot = folder.json("run ctf --json --seconds 40 --red twin.py", "");
    assert_eq!(by_brain, by_bot);
    assert!(by_bot[0]["events"]["died"].as_u64() > Some(2));
}

#[test]
fn it_is_told_its_level_settings_seed_messages_refusals_and_result() {
    let bot = bare(
        "agents = [{'id': 2, 'tell': [['carrying', [1, 2]]]}, {'id': 0, 'commands': [['use', 'kit']]}]
told = [start['seed'], start['side'], start['settings']['speed'], start['settings']['scoring'], start['level']['bounds']]
json.dump(told + [me['messages'], me['refused']], open('told.json', 'w'))",
    ) + "json.dump(told['result'], open('end.json', 'w'))";
    let folder = Folder::with(&[("flat.level", b"size = [30, 20]")]);
    let told = |seed| {
        result_of(&folder, &bot, &format!("--seed {seed} --level flat.level --set speed=2.5"));
        serde_json::from_slice::<Vec<Value>>(&folder.read("told.json")).unwrap()
    };
    let refused = json!([{ "action": "use", "why": "you do not have one" }]);
    assert_eq!(
        json!(told(1)[1..]),
        json!(["red", 2.5, "capture", [[0.0, 0.0], [30.0, 20.0]], [["carrying", [1.0, 2.0]]], refused])
    );
    assert!(told(1)[0] == told(1)[0] && told(1)[0] != told(2)[0]);
    assert_eq!(folder.read("end.json"), br#"{"score": {"red": 0, "blue": 0}, "winner": null}"#);
}

#[test]
fn both_teams_are_asked_before_either_is_awaited() {
    let meet = "open(f\"{start['side']}{tick}\", 'w')\nwhile not all(os.path.exists(f'{side}{tick}') for side in ['red', 'blue']): time.sleep(0.001)";
    assert_eq!(result_of(&Folder::with(&[]), &bare(meet), "--blue bot.py")["ticks"], 30);
}

#[test]
fn a_recording_never_needs_the_bot_again_even_one_that_is_random_or_fails() {
    let erratic = "agents = [{'id': 0, 'commands': [['head', [byte - 128 for byte in os.urandom(2)]]]}]";
    for (bot, ticks) in
        [(bare(erratic), 30), (bare(&format!("{erratic}\nassert tick < 20")), 20), ("1 / 0".into(), 0)]
    {
        let folder = Folder::with(&[]);
        let result = result_of(&folder, &bot, "--record a.recording --events a.jsonl");
        let elsewhere = Folder::with(&[("a.recording", &folder.read("a.recording"))]);
        assert!(
            elsewhere.output("replay a.recording --verify", 0).starts_with(&format!("All {ticks} ticks"))
        );
        let recording = hivestate_sim::Recording::read(&elsewhere.path("a.recording")).unwrap();
        let mut take = hivestate_sim::Take::open(&hivestate_games::GAMES[0], recording.into());
        while !take.is_finished() {
            take.tick();
        }
        assert_eq!(json!(take.playing().summary()), result);
    }
}

#[test]
fn a_scenario_can_test_a_bot() {
    let folder = Folder::with(&[]);
    for line in ["new bees a.scenario", "new bees bot.py", "test a.scenario --mind bot.py"] {
        folder.output(line, 0);
    }
    folder.write("bot.py", "1 / 0");
    assert!(folder.output("test a.scenario --mind bot.py", 1).contains("the bot forfeits: it crashed"));
}

#[test]
fn a_folder_plays_as_it_would_in_a_tournament_and_its_copy_is_gone_afterwards() {
    let bot =
        bare("print(os.getcwd(), file=sys.stderr)\nagents = [{'id': 0, 'state': open('state.txt').read()}]");
    let folder = Folder::with(&[("mine/mine/bot.py", bot.as_bytes()), ("mine/mine/state.txt", b"read")]);
    let output = folder.run("run ctf --json --seconds 0.1 --red mine", "");
    assert_eq!(
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["entered"]["red"],
        json!({ "read": 1 })
    );
    let log = String::from_utf8(output.stderr).unwrap();
    let copy = std::path::Path::new(log.lines().next().unwrap().trim_start_matches("[red 0] "));
    assert!(copy.is_absolute() && !copy.exists());
}

#[test]
fn a_thing_has_the_x_and_y_that_the_reference_lists() {
    let folder = Folder::with(&[]);
    folder.output("new ctf starter.py", 0);
    let check = "assert [me.friends[0].x, me.friends[0].y] == list(me.friends[0].position)";
    let starter = String::from_utf8(folder.read("starter.py")).unwrap();
    let bot = starter.replacen("for me in agents:", &format!("for me in agents:\n            {check}"), 1);
    assert_eq!(result_of(&folder, &bot, "")["ticks"], 30);
}
