use crate::program::Folder;

#[test]
fn a_recording_verifies_without_the_files_that_it_was_made_from() {
    let folder = Folder::with(&[
        ("mine.brain", b"brain mine for ctf\nstate roam { do wander }"),
        ("fast.toml", b"speed = 7"),
    ]);
    let line = "run ctf --red mine.brain --config fast.toml --seconds 20 --json";
    assert_eq!(
        folder.json(&format!("{line} --record a.recording --events a.jsonl"), ""),
        folder.json(line, "")
    );
    ["mine.brain", "fast.toml"].into_iter().for_each(|name| folder.write(name, "gone"));
    assert_eq!(
        folder.output("replay a.recording --verify", 0),
        "All 600 ticks are the same when simulated again.\n"
    );
}

#[test]
fn a_cut_file_says_so_and_anything_else_is_refused_with_its_cause() {
    let folder = Folder::with(&[("text.recording", b"hello"), ("empty.recording", b"")]);
    folder.output("run bees --seconds 20 --record a.recording", 0);
    let mut bytes = folder.read("a.recording");
    folder.write("cut.recording", &bytes[..bytes.len() - 1]);
    let output = folder.run("replay cut.recording --verify", "");
    assert!(
        output.status.code() == Some(1) && String::from_utf8(output.stderr).unwrap().contains("cut short")
    );
    folder.write("stub.recording", &bytes[..40]);
    bytes[12] = 9;
    folder.write("future.recording", bytes);
    for (name, cause) in [
        ("text", "not a recording"),
        ("empty", "not a recording"),
        ("stub", "before its first tick"),
        ("future", "format 9"),
    ] {
        let message = folder.complaint(&format!("replay {name}.recording --verify"), "");
        assert!(message.contains(&format!("{name}.recording")) && message.contains(cause), "{message}");
    }
}
