//! A Moodle export of 40 awkward submissions for capture the flag, with its roster.

use super::zips::{File, claiming, file, with_flags, zip, zip_with_link};
use crate::bots::bare;
use crate::program::Folder;

/// A scenario that every mind which should be chosen passes, and that no other in the export does.
pub const SCENARIO: &str = "game = 'ctf'\nname = 'is chosen'\nseconds = 0.2\nexpect = ['enters chosen']";
const PLOT: &str = "import matplotlib.pyplot as plt\nplt.plot([1, 2])";

/// One row that the reader must give.
pub struct Expected {
    /// With the roster.
    pub name: String,
    pub id: String,
    pub outcome: Outcome,
    /// What the row's `choice` must say. With none, it must have no choice.
    pub choice: Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    /// This file is chosen, and loads.
    Brain(&'static str),
    Bot(&'static str),
    /// This file is chosen, and does not compile.
    Broken(&'static str),
    /// No file is chosen, and the row's `problem` says this.
    Problem(&'static str),
}

#[derive(Default)]
pub struct Export {
    pub files: Vec<File>,
    /// One for each of the 40 submissions, and then for the 2 on the roster who handed nothing in.
    pub students: Vec<Expected>,
    /// Moodle's grading worksheet. It lacks `Walk In`.
    pub roster: String,
}

/// Writes `export.zip` and `roster.csv`.
pub fn write(folder: &Folder) -> Export {
    let roster = "\u{feff}Identifier,\"Full name\",\"Email address\",Status\n".into();
    let mut export = Export { roster, ..Export::default() };
    add_names(&mut export);
    add_wrappings(&mut export);
    add_versions(&mut export);
    add_bots(&mut export);
    add_problems(&mut export);
    assert_eq!(export.students.len(), 40);
    for name in ["Absent Abe", "Missing Mo"] {
        export.add(name, &[], Outcome::Problem("nothing was handed in"), None);
    }
    export.roster =
        export.roster.lines().filter(|row| !row.contains("Walk In")).collect::<Vec<_>>().join("\r\n");
    folder.write("export.zip", zip(&export.files));
    folder.write("roster.csv", &export.roster);
    export
}

pub fn good_brain() -> String {
    "brain mine for ctf\nstate chosen {}\n".into()
}

pub fn other_brain() -> String {
    "brain mine for ctf\nstate passed_over {}\n".into()
}

/// A bot that takes its state from a module `helpers`.
pub fn bot_with_helper() -> String {
    bare("import helpers\nagents = [{'id': me['id'], 'state': helpers.STATE}]")
}

pub const HELPERS: &str = "STATE = 'chosen'";

fn good(path: &str) -> File {
    file(path, good_brain())
}

fn other(path: &str) -> File {
    file(path, other_brain())
}

impl Export {
    fn add(
        &mut self,
        name: &str,
        files: &[File],
        outcome: Outcome,
        choice: Option<&'static str>,
    ) -> &mut Expected {
        self.add_as(name, name, files, outcome, choice)
    }

    /// The export and the roster may spell a name differently.
    fn add_as(
        &mut self,
        in_export: &str,
        name: &str,
        files: &[File],
        outcome: Outcome,
        choice: Option<&'static str>,
    ) -> &mut Expected {
        let id = (7001 + self.students.len()).to_string();
        for (path, contents) in files {
            let plugin = if path == "onlinetext.html" { "onlinetext" } else { "file" };
            self.files.push(file(&format!("{in_export}_{id}_assignsubmission_{plugin}/{path}"), contents));
        }
        self.roster += &format!("Participant {id},\"{name}\",s{id}@example.edu,Submitted for grading\n");
        self.students.push(Expected { name: name.into(), id, outcome, choice });
        self.students.last_mut().unwrap()
    }
}

fn add_names(export: &mut Export) {
    let plain = [good("mine.brain")];
    let outcome = Outcome::Brain("mine.brain");
    for name in ["Ada Lovelace", "=1+1", "张伟", "محمد الأحمد", "Дарья Ким", ". Suharto", "Walk In"]
    {
        export.add(name, &plain, outcome, None);
    }
    export.add_as("Zoe\u{308} Mu\u{308}ller", "Zoë Müller", &plain, outcome, None);
    export.add_as("bBobb OBrien", "<b>Bob</b> O'Brien", &plain, outcome, None);
    for _ in 0..2 {
        let namesake = export.add("Sam Lee", &plain, outcome, None);
        namesake.name = format!("Sam Lee ({})", namesake.id);
    }
}

fn add_wrappings(export: &mut Export) {
    let report = file("report.pdf", "%PDF-1.7");
    let files = [good("mine.brain"), report.clone(), file("onlinetext.html", "<p>Sorry that it is late</p>")];
    export.add("Rita Report", &files, Outcome::Brain("mine.brain"), None);
    let mac =
        zip(&[good("lab/src/mine.brain"), file("__MACOSX/lab/src/._mine.brain", [0, 5, 22, 7]), report]);
    export.add("Mac User", &[file("lab.zip", mac)], Outcome::Brain("lab.zip/lab/src/mine.brain"), None);
    let nested = zip(&[file("inner.zip", zip(&[good("mine.brain")]))]);
    export.add(
        "Nat Nested",
        &[file("outer.zip", nested)],
        Outcome::Brain("outer.zip/inner.zip/mine.brain"),
        None,
    );
    let windows = zip(&[good("lab\\mine.brain")]);
    export.add("Win Dows", &[file("lab.ZIP", windows)], Outcome::Brain("lab.ZIP/lab/mine.brain"), None);
    let notepad = [file("mine.brain.txt", format!("\u{feff}{}", good_brain().replace('\n', "\r\n")))];
    export.add(
        "Ned Notepad",
        &notepad,
        Outcome::Brain("mine.brain.txt"),
        Some("read mine.brain.txt as a brain"),
    );
    let files = [good("mine.brain"), file("main.py", PLOT)];
    export.add("Pia Plot", &files, Outcome::Brain("mine.brain"), Some("main.py does not look like a bot"));
    let from_page = [
        good("ctf/mine.brain"),
        file("bees/mine.brain", "brain mine for bees"),
        file("hivestate-backup.json", "{}"),
    ];
    let files = [file("hivestate-brains.zip", zip(&from_page))];
    export.add(
        "Paige Export",
        &files,
        Outcome::Brain("hivestate-brains.zip/ctf/mine.brain"),
        Some("is for bees"),
    );
    let files = [file("lab.zip", zip(&[good("mine.brain"), other("../../escaped.brain")]))];
    export.add("Eve Escape", &files, Outcome::Brain("lab.zip/mine.brain"), Some("leads out of its folder"));
}

fn add_versions(export: &mut Export) {
    let files = [other("mine.brain"), good("mine (1).brain")];
    export.add(
        "Dan Download",
        &files,
        Outcome::Brain("mine (1).brain"),
        Some("mine.brain is an earlier version"),
    );
    let files = [other("mine_v2.brain"), good("mine_v10.brain")];
    export.add(
        "Vera Version",
        &files,
        Outcome::Brain("mine_v10.brain"),
        Some("mine_v2.brain is an earlier version"),
    );
    let files = [other("mine.brain"), good("mineFinal.brain"), other("mine_old.brain")];
    export.add(
        "Finn Final",
        &files,
        Outcome::Brain("mineFinal.brain"),
        Some("mine_old.brain is marked `old`"),
    );
    let files = [good("mine.brain"), good("mine - Copy.brain")];
    export.add(
        "Cory Copy",
        &files,
        Outcome::Brain("mine.brain"),
        Some("mine - Copy.brain is an identical copy"),
    );
    let files = [good("mine.brain"), file("mine_v2.brain", "brain mine for ctf\nwhen")];
    export.add("Hal Halfway", &files, Outcome::Brain("mine.brain"), Some("mine_v2.brain does not compile"));
}

fn add_bots(export: &mut Export) {
    let bot = file("ctf_ai.py", bot_with_helper());
    let helpers = file("helpers.py", HELPERS);
    let files = [bot.clone(), helpers.clone()];
    export.add("Bo Helper", &files, Outcome::Bot("ctf_ai.py"), Some("helpers.py does not look like a bot"));
    let tested = zip(&[
        bot,
        helpers,
        file("check.py", "import ctf_ai\nprint(dir(ctf_ai))"),
        file("__pycache__/a.pyc", ""),
    ]);
    export.add(
        "Tess Tester",
        &[file("a.zip", tested)],
        Outcome::Bot("a.zip/ctf_ai.py"),
        Some("check.py does not start"),
    );
    let files = [file("ctf_ai.py.txt", bot_with_helper()), file("helpers.py.txt", HELPERS)];
    export.add(
        "Tex Text",
        &files,
        Outcome::Bot("ctf_ai.py.txt"),
        Some("helpers.py.txt does not look like a bot"),
    );
}

fn add_problems(export: &mut Export) {
    export.add(
        "Ty Typo",
        &[file("mine.brain", "brain mine for ctf\nwhen")],
        Outcome::Broken("mine.brain"),
        None,
    );
    export.add("Bea Bees", &[file("mine.brain", "brain mine for bees")], Outcome::Broken("mine.brain"), None);
    let sound = || zip(&[good("mine.brain")]);
    let too_deep = (0..3).fold(sound(), |inner, _| zip(&[file("a.zip", inner)]));
    let problems = [
        (
            "Tom Torn",
            vec![good("attack.brain"), other("defend.brain")],
            "cannot choose among attack.brain, defend.brain",
        ),
        ("Wanda Word", vec![file("brain.docx", sound())], "only brain.docx"),
        ("Olive Online", vec![file("onlinetext.html", "<p>My dog ate it</p>")], "only onlinetext.html"),
        ("Rory Rar", vec![file("lab.rar", "Rar!"), file("lab.7z", "7z")], "lab.rar was not read: only zips"),
        ("Cut Short", vec![file("lab.zip", &sound()[..60])], "lab.zip was not read: it is damaged"),
        ("Pat Password", vec![file("lab.zip", with_flags(sound(), 1))], "it needs a password"),
        ("Boom Bomb", vec![file("lab.zip", claiming(sound(), 3 << 30))], "may unpack to only 64 MiB"),
        ("Lin Link", vec![file("lab.zip", zip_with_link("mine.brain", "../roster.csv"))], "it is a link"),
        ("Dee Deep", vec![file("lab.zip", too_deep)], "nested only 3 deep"),
        ("Emma Empty", vec![file("lab.zip", zip(&[]))], "the submission has no files"),
        (
            "Nina Neither",
            vec![file("plot.py", PLOT), file("a.brain", "brain a for bees")],
            "there is no mind for ctf",
        ),
    ];
    for (name, files, problem) in problems {
        export.add(name, &files, Outcome::Problem(problem), None);
    }
}
