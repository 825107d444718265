use rusqlite::Connection;
use serde_json::{Value, json};

use crate::bots::bare;
use crate::program::{Folder, eventually};

const LINE: &str = "tournament class --json --matches 4 --seconds 40";

fn class(minds: &[&str]) -> Folder {
    let folder = Folder::with(&[("class/.hidden", b"")]);
    for mind in minds {
        folder.output(&format!("new ctf class/{mind}.brain --from {mind}"), 0);
    }
    folder
}

/// The table, and how many matches it took to finish it.
fn play(folder: &Folder, options: &str) -> (Value, u32) {
    let output = folder.run(&format!("{LINE} {options}"), "");
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{messages}");
    (serde_json::from_slice(&output.stdout).unwrap(), messages.split(' ').next().unwrap().parse().unwrap())
}

fn column<'a>(rows: &'a Value, name: &str) -> Vec<&'a Value> {
    rows.as_array().unwrap().iter().map(|row| &row[name]).collect()
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn one_bad_submission_does_not_spoil_the_run_and_names_stay_text() {
    let folder = class(&["veteran", "idle"]);
    folder.write("class/=1+1.brain", "brain broken for ctf\nstate <i>");
    folder.write("class/essay.docx", "");
    folder.write("class/typo.py", "def");
    folder.write("class/<b>/helper.py", "LAST = 5");
    folder.write("class/<b>/bot.py", bare("import helper\nassert tick < helper.LAST, '<script>'"));
    let (table, _) = play(&folder, "--out class/results");
    assert_eq!(column(&table["standings"], "name"), ["veteran", "idle", "<b>"]);
    assert_eq!(column(&table["standings"], "forfeits"), [0, 0, 8]);
    assert_eq!(column(&table["standings"], "wins"), [8, 4, 0]);
    assert!(column(&table["standings"], "interval").iter().all(|ends| ends[0].as_f64() < ends[1].as_f64()));
    assert_eq!(column(&table["absent"], "name"), ["=1+1", "essay.docx", "typo"]);
    assert!(table["absent"][2]["error"].as_str().unwrap().contains("SyntaxError"));

    let report = text(&folder, "class/results/report.html");
    assert!(report.contains("on courtyard, ravine."), "two seeds reach only two of the levels");
    assert!(
        report.contains("&lt;b&gt; forfeited 8 of 8") && report.contains("AssertionError: &lt;script&gt;")
    );
    assert!(report.contains("File &quot;bot.py&quot;"));
    assert!(
        report.contains("state &lt;i&gt;") && !report.contains("<script") && !report.contains("\"name\"><b>")
    );
    assert!(text(&folder, "class/results/standings.csv").contains("\n,'=1+1,"));
    assert_eq!(text(&folder, "class/results/matches.csv").lines().count(), 1 + 12);
    assert_eq!(play(&folder, "--out class/results"), (table.clone(), 0));
    assert_eq!(play(&folder, "--out class/results --retry-forfeits"), (table, 8));
}

#[test]
fn serial_parallel_and_resumed_runs_give_the_same_table_and_one_folder_takes_one_run() {
    let folder = class(&["classic", "veteran", "random"]);
    let gate = folder.0.path().join("gate");
    // It comes last by name, and holds the run up for as long as the gate is there.
    let dawdler = format!(
        "import random\nif tick == 0: random.seed(start['seed'])\nwhile os.path.exists({gate:?}): time.sleep(0.01)
agents = [{{'id': me['id'], 'commands': [['head', [random.random() - 0.5, 1]]]}}]"
    );
    folder.write("class/zed.py", bare(&dawdler));
    let (serial, _) = play(&folder, "--out serial --threads 1 --no-timeout");
    assert_eq!(play(&folder, "--out parallel --threads 3 --no-timeout"), (serial.clone(), 24));

    folder.write("gate", "");
    let mut killed =
        folder.command(&format!("{LINE} --out resumed --threads 2 --no-timeout")).spawn().unwrap();
    let stored = || {
        let database = Connection::open(folder.0.path().join("resumed/tournament.db"));
        database
            .and_then(|database| database.query_row("SELECT count(*) FROM matches", [], |row| row.get(0)))
            .unwrap_or(0)
    };
    eventually(|| folder.0.path().join("resumed/tournament.db-wal").exists() && stored() == 8);
    assert!(folder.complaint(&format!("{LINE} --out resumed"), "").contains("another tournament is running"));
    killed.kill().unwrap();
    killed.wait().unwrap();
    std::fs::remove_file(gate).unwrap();
    assert_eq!(play(&folder, "--out resumed --no-timeout"), (serial, 16));
}

#[test]
fn a_new_or_changed_entry_plays_only_its_own_matches_and_old_results_stay_out() {
    let folder = class(&["classic", "veteran", "idle"]);
    assert_eq!(play(&folder, "--out out").1, 12);
    folder.output("new ctf class/random.brain --from random", 0);
    assert_eq!(play(&folder, "--out out").1, 12);
    folder.write("class/veteran.brain", folder.read("class/idle.brain"));
    assert_eq!(play(&folder, "--out out"), (play(&folder, "--out fresh").0, 12));
    assert_eq!([play(&folder, "--out out").1, play(&folder, "--out out --set hp=50").1], [0, 24]);
}

#[test]
fn matches_that_repeat_each_other_do_not_narrow_the_ratings() {
    let folder = class(&["classic"]);
    folder.write("class/copy.brain", folder.read("class/classic.brain"));
    let table = |options| {
        folder.output(&format!("tournament class --json --out out {options}"), 0).parse::<Value>().unwrap()
    };
    // A copy plays the same match from the other side. With no time, every seed gives the same one.
    let copies = table("--matches 6 --seconds 30");
    assert_eq!(
        (&copies["repeats"], column(&copies["standings"], "rating")),
        (&json!(3), vec![&json!(1500.0); 2])
    );
    assert_eq!(column(&copies["standings"], "rank"), [1, 1]);
    let few = table("--seconds 0 --matches 2");
    let many = table("--seconds 0 --matches 40");
    assert_eq!((&many["repeats"], &many["standings"][0]["draws"]), (&json!(39), &json!(40)));
    assert_eq!(column(&few["standings"], "interval"), column(&many["standings"], "interval"));
}

#[test]
fn a_database_of_the_first_format_shows_its_matches_with_no_bot_and_any_other_is_left_alone() {
    let folder = class(&["classic", "idle"]);
    folder.write("old/tournament.db", include_bytes!("../tournament-1.db"));
    for number in 1..=6 {
        assert!(folder.output(&format!("replay old --match {number} --verify"), 0).contains("are the same"));
    }
    assert!(folder.complaint("replay old --match 7", "").contains("it has no match 7"));
    assert_eq!(play(&folder, "--out old").1, 4);
    for (change, cause) in
        [("user_version = 2", "it has format 2"), ("application_id = 0", "not the database of a tournament")]
    {
        Connection::open(folder.0.path().join("old/tournament.db"))
            .unwrap()
            .execute_batch(&format!("PRAGMA {change}"))
            .unwrap();
        let before = folder.read("old/tournament.db");
        assert!(folder.complaint(&format!("{LINE} --out old"), "").contains(cause));
        assert_eq!(folder.read("old/tournament.db"), before);
    }
}

#[test]
fn an_entry_that_does_not_load_has_its_file_line_and_message_as_fields() {
    let folder = class(&["classic", "idle"]);
    folder.write("class/ada/mind.brain", "brain ada for ctf\nwhen hpp < 5 -> flee\nstate flee {}");
    folder.write("class/bo.py", "def");
    folder.write("class/essay.docx", "");
    let (table, _) = play(&folder, "--out out --level courtyard");
    let absent = &table["absent"];
    assert_eq!(column(absent, "file"), ["class/ada/mind.brain", "class/bo.py", "class/essay.docx"]);
    assert_eq!(json!(column(absent, "line")), json!([2, null, null]));
    assert!(absent[0]["error"].as_str().unwrap().contains('^'));
    assert!(absent[0]["message"].as_str().unwrap().contains("`hpp`"));
    assert!(absent[1]["help"].as_str().unwrap().starts_with("SyntaxError"));
    for mut absentee in absent.as_array().unwrap().clone() {
        absentee["error"].take();
        assert!(!absentee.to_string().contains('^'), "{absentee}");
    }
}

#[test]
fn entries_that_do_not_meet_are_ranked_by_score_resumed_and_replayed() {
    let folder = Folder::with(&[("class/lazy.brain", b"brain lazy for bees")]);
    folder.output("new bees class/ada.brain --from forager", 0);
    folder.write("class/crash.py", bare("assert tick < 10"));
    let (table, played) = play(&folder, "--out out --enter dancer");
    assert_eq!(json!([table["game"], table["scoring"]["side"], played]), json!(["bees", "bees", 16]));
    let standings = &table["standings"];
    assert_eq!(column(standings, "name")[2..], ["lazy", "crash"]);
    assert_eq!(column(standings, "rank")[2..], [3, 4]);
    assert_eq!(column(standings, "forfeits"), [0, 0, 0, 4]);
    assert_eq!(standings[3]["losses"], 12);

    let sheet = text(&folder, "out/matches.csv");
    assert!(sheet.starts_with("\u{feff}match,bees,level,seed,bees_score,ticks,forfeit\n"), "{sheet}");
    let rows: Vec<Vec<_>> = sheet.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let scores_of_best = rows.iter().filter(|row| standings[0]["name"] == row[1]).map(|row| row[4]);
    let total: f64 = scores_of_best.map(|score| score.parse::<f64>().unwrap()).sum();
    assert!(total > 0.0);
    assert_eq!(standings[0]["score"], total / 4.0);
    assert!(
        text(&folder, "out/standings.csv")
            .starts_with("\u{feff}rank,name,mean_bees_score,lead,lead_low,lead_high")
    );
    let report = text(&folder, "out/report.html");
    assert!(report.contains("(pollen brought home)") && report.contains("crash forfeited 4 of 4 matches"));
    for row in rows.iter().step_by(4) {
        assert!(
            folder.output(&format!("replay out --match {} --verify", row[0]), 0).contains("are the same")
        );
    }

    assert_eq!(play(&folder, "--out out --enter dancer"), (table, 0));
    assert_eq!(play(&folder, "--out out --enter dancer --retry-forfeits").1, 4);
    let shown = folder.output("tournament class --out out --matches 1 --seconds 40", 0);
    assert!(shown.contains("mean score") && shown.contains("too few seeds"), "{shown}");
    assert!(
        folder.complaint(&format!("{LINE} --out out --enter dancer --enter dancer"), "").contains("already")
    );
}

#[test]
fn the_fixed_mind_may_be_a_bot_and_a_change_to_it_has_all_play_again() {
    let folder = Folder::with(&[("professor.py", bare("pass").as_bytes()), ("broken.py", b"def")]);
    folder.write("class/quitter.py", bare("1 / 0"));
    folder.output("new professor class/ada.brain --from study_group", 0);
    let line = "tournament class --out out --json --matches 2 --seconds 3 --against";
    let run = || {
        let output = folder.run(&format!("{line} professor.py"), "");
        (serde_json::from_slice::<Value>(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let (table, _) = run();
    assert_eq!(table["scoring"]["against"], json!(["professor.py"]));
    assert_eq!(column(&table["standings"], "name"), ["ada", "quitter"]);
    assert_eq!(json!(column(&table["standings"], "score")), json!([-3.0, null]));
    assert!(folder.output("replay out --match 1 --verify", 0).contains("are the same"));
    assert!(run().1.starts_with("0 matches to play"));
    folder.write("professor.py", bare("assert tick < 5"));
    let (table, remarks) = run();
    assert!(remarks.starts_with("4 matches to play"), "{remarks}");
    assert_eq!(table["scoring"]["forfeits_against"], 2);
    assert!(text(&folder, "out/report.html").contains("professor.py forfeited 2 of 4 matches"));

    assert!(folder.complaint(&format!("{line} broken.py"), "").contains("SyntaxError"));
    assert!(
        folder.complaint(&format!("{line} 'exec:python3 professor.py'"), "").contains("a file or a folder")
    );
}

#[test]
fn a_forfeit_is_worse_than_any_score_and_always_forfeiting_gives_none() {
    let folder = Folder::with(&[("class/steady.py", bare("pass").as_bytes())]);
    folder.write("class/crash.py", bare("1 / 0"));
    let line = "tournament class --out out --game professor --matches 3 --seconds 2 --set groups=2";
    let alone = folder.output(line, 0);
    assert!(alone.contains("seeds of professor") && !alone.contains(" to "), "{alone}");
    assert!(
        text(&folder, "out/standings.csv").contains("\n1,steady,-2.0,,,,3,0,0,0,\n2,crash,,,,,0,3,0,3,\n")
    );

    folder.write("class/flaky.py", bare(&format!("assert not os.path.exists({:?})", folder.path("trap"))));
    // It forfeits only the first seed, whose result is kept.
    folder.write("trap", "");
    folder.output(&line.replace("--matches 3", "--matches 1"), 0);
    std::fs::remove_file(folder.path("trap")).unwrap();
    let output = folder.run(&format!("{line} --json"), "");
    assert!(String::from_utf8(output.stderr).unwrap().contains("For professors, give --side"));
    let standings = serde_json::from_slice::<Value>(&output.stdout).unwrap()["standings"].take();
    assert_eq!(column(&standings, "name"), ["steady", "flaky", "crash"]);
    assert_eq!(standings[2].get("score"), Some(&Value::Null));
    assert!(text(&folder, "out/standings.csv").contains("\n2,flaky,-2.33,-0.17,"));
    let sheet = text(&folder, "out/matches.csv");
    let scores: Vec<_> = sheet.lines().skip(1).map(|row| row.split(',').nth(5).unwrap()).collect();
    assert_eq!(scores, ["", "", "", "-3.0", "-2.0", "-2.0", "-2.0", "-2.0", "-2.0"]);
    let report = text(&folder, "out/report.html");
    for expected in [
        "Side: <code>students</code>",
        "Against: autopilot",
        "2 s, which cut short 5 of 9 matches",
        "groups=2",
        "<td>-3.00</td>",
        "<b>none</b>",
    ] {
        assert!(report.contains(expected), "{expected}: {report}");
    }
    assert!(!report.contains('`'), "{report}");
}

#[test]
fn an_entry_that_always_crashes_changes_nobodys_lead_or_interval() {
    let folder = Folder::with(&[("class/lazy.brain", b"brain lazy for bees")]);
    let figures = || {
        let standings = play(&folder, "--out out --enter forager").0["standings"].take();
        let figures = ["score", "lead", "lead_interval"].map(|name| json!(column(&standings, name)[..2]));
        json!(figures)
    };
    let before = figures();
    let lead = before[1][1].as_f64();
    assert!(
        before[2][1][0].as_f64() < lead && lead < before[2][1][1].as_f64() && lead < Some(0.0),
        "{before}"
    );
    folder.write("class/crash.py", bare("1 / 0"));
    assert_eq!(figures(), before);

    folder.write("class/forager.brain", "brain mine for bees");
    let complaint = folder.complaint(&format!("{LINE} --out out --enter forager"), "");
    assert!(complaint.contains("rename class/forager.brain"), "{complaint}");
}

#[test]
fn starter_bots_of_another_game_do_not_load_and_the_error_suggests_naming_it() {
    let folder = class(&[]);
    folder.output("new bees class/a.py", 0);
    folder.output("new bees class/b.py", 0);
    let complaint = folder.complaint("tournament class --out out", "");
    assert!(complaint.contains("this bot is for bees, and the match is ctf"), "{complaint}");
    assert!(complaint.contains("For bees or professor, give --game"), "{complaint}");
    let compared = folder.run("compare class/a.py class/b.py --matches 2", "");
    assert!(String::from_utf8(compared.stderr).unwrap().contains("give --game"));
    assert!(folder.output("check class/a.py", 1).contains("class/a.py is a bot"));
    assert!(folder.complaint("diagram class/a.py", "").contains("class/a.py is a bot"));
}
