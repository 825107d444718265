//! Aliases in place of the students' names.

use std::collections::BTreeMap;

use super::export::good_brain;
use super::text;
use super::tournaments::play;
use super::zips::{file, unpack, zip};
use crate::bots::bare;
use crate::program::Folder;

/// Each student's alias, from the key.
fn key(folder: &Folder, out: &str) -> BTreeMap<String, String> {
    let sheet = text(folder, &format!("{out}/aliases.csv"));
    let rows = sheet.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>());
    rows.filter(|row| !row[0].is_empty()).map(|row| (row[2].into(), row[0].into())).collect()
}

#[test]
fn no_result_has_a_name_and_each_student_keeps_their_alias() {
    let mut files = vec![
        file("Quentin Xavier_9101_assignsubmission_file/qx.brain", good_brain()),
        file(
            "Zoë Ulrich_9102_assignsubmission_file/zu_lab.brain",
            "brain ZoeUlrich for ctf\nwhen ulrich_9102 -> a # by Zoë",
        ),
        file("Yusuf Okafor_9103_assignsubmission_file/yo_lab.py", bare("raise Exception('ask YUSUF')")),
        file("张伟_9104_assignsubmission_file/张伟的作业.py", "import okay_9104"),
        file("Ingrid Vasquez_9105_assignsubmission_file/Vasquez report.docx", ""),
    ];
    let folder = Folder::with(&[(
        "roster.txt",
        "Quentin Xavier\nZoë Ulrich\nYusuf Okafor\n张伟\nPriya Nowak".as_bytes(),
    )]);
    unpack(&files, &folder, "class");
    let options = "--aliases --roster roster.txt --enter idle --out out";
    let (rows, remarks) = play(&folder, &format!("class {options}"));
    let mut public = folder.output(&format!("tournament class {options} --matches 1 --seconds 0.1"), 0);
    public += &format!("{rows:?}{remarks}");
    for name in ["report.html", "standings.csv", "matches.csv"] {
        public += &text(&folder, &format!("out/{name}"));
    }
    let secrets =
        "quentin xavier zoë zoe ulrich yusuf okafor 张伟 ingrid vasquez priya nowak _910 zu_lab yo_lab";
    for secret in secrets.split(' ') {
        assert!(!public.to_lowercase().contains(secret), "{secret}: {public}");
    }
    let first = key(&folder, "out");
    assert_eq!((first.len(), rows.len()), (6, 7));
    assert!(public.contains(&format!("Exception: ask {}", first["Yusuf Okafor"])), "{public}");
    assert!(
        rows.iter().all(|row| row["name"] == "idle" || first.values().any(|alias| row["name"] == *alias))
    );
    assert!(text(&folder, "out/aliases.csv").contains("Ingrid Vasquez (9105) is not on the roster."));
    let played: Vec<_> = text(&folder, "out/matches.csv").lines().skip(1).map(String::from).collect();
    let first_pair: Vec<_> = played[0].split(',').skip(1).take(2).collect();
    assert!(first_pair.is_sorted(), "the order must be that of the aliases: {played:?}");

    files.push(file("Aaron Late_9100_assignsubmission_file/a.brain", good_brain()));
    folder.write("class.zip", zip(&files));
    std::fs::remove_file(folder.path("out/aliases.csv")).unwrap();
    play(&folder, &format!("class.zip {options}"));
    let mut later = key(&folder, "out");
    assert!(later.remove("Aaron Late").is_some());
    assert_eq!(later, first);

    play(&folder, "class --aliases --roster roster.txt --out other");
    assert_ne!(key(&folder, "other"), first);
}

#[test]
fn turning_aliases_on_plays_nothing_again() {
    let folder = Folder::with(&[
        ("class/ann.brain", good_brain().as_bytes()),
        ("class/bo.brain", good_brain().as_bytes()),
    ]);
    assert!(play(&folder, "class --out out").1.starts_with("2 matches to play"));
    assert!(play(&folder, "class --out out --aliases").1.starts_with("0 matches to play"));
}
