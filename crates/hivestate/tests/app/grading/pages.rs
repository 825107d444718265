//! What a student's page shows, and what it keeps back.

use serde_json::Value;

use super::{EMPTY, GRABBER, RAIDER, change, classroom, grade, recordings_in, rows_of, text_of};
use crate::program::Folder;

/// All that a recording's parts unpack to.
fn unpacked(recording: &[u8]) -> String {
    let mut rest = &recording[16..];
    let mut plain = Vec::new();
    while let Some((length, after)) = rest.split_first_chunk() {
        let (part, after) = after.split_at(u32::from_le_bytes(*length) as usize);
        plain.extend(zstd::decode_all(part).unwrap());
        rest = after;
    }
    String::from_utf8_lossy(&plain).into()
}

fn why(folder: &Folder, options: &str) -> Value {
    folder.output(&format!("why saved.recording --json {options}"), 0).parse().unwrap()
}

#[test]
fn a_page_has_the_marks_the_reasons_the_findings_and_the_diagram() {
    let folder = classroom(&[("bo.brain", GRABBER)]);
    let page = grade(&folder, "").page_of(&folder, "bo");
    for expected in [
        "<b>2</b> of 20",
        "emits scored: it did not",
        "It won 0 of the first 2 matches",
        "You lost 10 marks in tests that are hidden",
        "warning[dead-rule]",
        "3: when hp &gt; 5 -&gt; rest</text>",
        "<polyline",
        "hivestate replay test-2.recording --at 239 --watch 'red 1'",
    ] {
        assert!(page.contains(expected), "{expected}: {page}");
    }
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href=\"http"), "{page}");
}

#[test]
fn it_tells_nothing_of_a_classmate_a_hidden_test_a_secret_seed_or_the_opponents_source() {
    let folder = classroom(&[("Okapi.brain", GRABBER), ("bo.brain", GRABBER)]);
    change(&folder, "work/a.toml", "title", "seed = 918273645\ntitle");
    let absolute = folder.path("work/a.toml");
    let graded = super::Graded::by(&folder, &format!("grade {} class --out out", absolute.display()));
    let page = graded.page_of(&folder, "bo");
    assert!(page.contains("In a practice match on seed 0, as red"), "{page}");
    let recordings = recordings_in(&page);
    assert_eq!(recordings.len(), 2);
    let teachers_folder = folder.0.path().to_str().unwrap();
    let secrets =
        ["Okapi", "giraffe", "zebra", "quokka", "9182736", "pelican", "walrus", "ostrich", teachers_folder];
    for text in recordings.iter().map(|recording| unpacked(recording)).chain([page]) {
        assert!(text.contains("brain grabber for ctf"), "{text}");
        for secret in secrets {
            assert!(!text.contains(secret), "{secret}: {text}");
        }
    }

    for recording in recordings {
        folder.write("saved.recording", recording);
        assert!(folder.output("replay saved.recording --verify", 0).contains("ticks are the same"));
        let own = why(&folder, "--at 20 --watch 'red 1'").to_string();
        assert!(own.contains("when hp 100 > 0 -> raid"), "{own}");
        assert!(why(&folder, "--at 20 --watch 'blue 1'").to_string().contains("move_to "));
    }
}

#[test]
fn names_stay_text_everywhere() {
    let names = ["=1+1", "<img src=x onerror=alert(1)>", "-rf", "#1 100%", "李明", "أحمد", "Zoë", "zoë"];
    let folder = classroom(&[]);
    for (id, name) in (1..).zip(names) {
        folder.write(&format!("class/{name}_{id}_assignsubmission_file/<b>.brain"), EMPTY);
    }
    change(&folder, "work/a.toml", "Raiders", "<i>Raiders");
    change(&folder, "work/open/raid.scenario", "takes the flag", "@SUM(<u>)");
    let graded = grade(&folder, "");
    let report = text_of(&folder, "out/report.html");
    for name in names {
        let page = graded.page_of(&folder, name);
        let escaped = name.replace('<', "&lt;").replace('>', "&gt;");
        assert!(page.contains(&escaped) && report.contains(&escaped), "{name}");
        for tag in ["<img", "<b>.brain", "<i>R", "<u>"] {
            assert!(!page.contains(tag) && !report.contains(tag), "{tag}");
        }
        let file = graded.student(name)["page"].as_str().unwrap().strip_prefix("students/").unwrap();
        assert!(!file.starts_with('-') && !file.contains(['/', '#', '%', '<', ' ', '=']), "{file}");
    }
    let rows = rows_of(&folder, "out/marks.csv");
    assert!(rows.iter().any(|row| row[0] == "'=1+1") && rows.iter().any(|row| row[0] == "李明"), "{rows:?}");
    assert!(!rows.iter().flatten().any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{rows:?}");
}

#[test]
fn one_who_has_full_marks_is_told_of_no_loss() {
    let folder = classroom(&[("ann.brain", RAIDER)]);
    let page = grade(&folder, "").page_of(&folder, "ann");
    assert!(
        page.contains("<b>20</b> of 20") && !page.contains("were lost") && recordings_in(&page).is_empty()
    );
}

#[test]
fn one_who_loses_only_on_the_secret_seeds_is_told_why_no_loss_is_shown() {
    // Each tosses a coin on its first think, and just one of the two goes raiding.
    let gambler = |comparison: &str| {
        let toss = "var coin = 2\ndo set coin = random() if coin == 2";
        let stay = format!("when coin == 2 or coin {comparison} 0.5 -> home");
        RAIDER.replace("when has_flag", &format!("{toss}\n{stay}\nwhen has_flag"))
    };
    let folder = classroom(&[("heads.brain", &gambler("<")), ("tails.brain", &gambler(">="))]);
    change(&folder, "work/a.toml", "matches = 4", "matches = 1");
    // On this seed the coin falls the other way than in the practice match.
    change(&folder, "work/a.toml", "title", "seed = 5001\ntitle");
    let graded = grade(&folder, "");
    let pages = ["heads", "tails"].map(|name| graded.page_of(&folder, name));
    assert_eq!(
        pages.iter().filter(|page| page.contains("there is no loss to show")).count(),
        1,
        "{}",
        graded.json
    );
}

#[test]
fn a_page_gives_the_students_id_once() {
    let folder = classroom(&[]);
    for owner in ["Sam_701", "Sam_702", "Ann_703"] {
        folder.write(&format!("class/{owner}_assignsubmission_file/mine.brain"), RAIDER);
    }
    let graded = grade(&folder, "");
    assert!(graded.page_of(&folder, "Sam (701)").contains("<bdi>Sam (701)</bdi></p>"));
    assert!(graded.page_of(&folder, "Ann").contains("<bdi>Ann</bdi> · 703</p>"));
}

#[test]
fn no_page_has_the_name_of_a_device_of_windows() {
    let folder = classroom(&[("Con.brain", super::EMPTY), ("Connor.brain", super::EMPTY)]);
    let graded = grade(&folder, "");
    assert_eq!(graded.student("Con")["page"], "students/Con-2.html");
    assert_eq!(graded.student("Connor")["page"], "students/Connor.html");
}
