//! Students' bots, which must not spoil the run.

use super::{RAIDER, classroom, grade, rows_of};
use crate::bots::bare;

#[test]
fn a_bot_that_fails_loses_its_own_marks_alone() {
    let folder = classroom(&[
        ("ann.brain", RAIDER),
        ("crash.py", &bare("print('<tick>', tick, file=sys.stderr)\n1 / 0")),
        ("import.py", &format!("import no_such_module\n{}", bare(""))),
    ]);
    folder.output("new ctf class/starter.py", 0);
    let graded = grade(&folder, "--no-sandbox");
    assert_eq!(graded.totals()[..3], [("ann", 20), ("crash", 0), ("import", 0)]);
    assert!(graded.student("starter")["marks"].as_u64() >= Some(15), "{}", graded.json);
    let problem = |name| graded.student(name)["problem"].as_str().unwrap();
    assert!(problem("crash").starts_with("it forfeited in 4 of 4 tests"), "{}", problem("crash"));
    assert!(problem("crash").ends_with("ZeroDivisionError: division by zero"), "{}", problem("crash"));
    assert!(problem("import").contains("No module named 'no_such_module'"), "{}", problem("import"));
    let page = graded.page_of(&folder, "crash");
    assert!(page.contains("ZeroDivisionError") && page.contains("&lt;tick&gt;"), "{page}");

    assert!(grade(&folder, "--no-sandbox").messages.starts_with("0 students to mark"));
    assert!(
        grade(&folder, "--no-sandbox --retry-forfeits").messages.starts_with("1 student to mark, with 4")
    );

    // It is marked by itself, since a sound bot might pass so short a limit on a busy machine.
    folder.write("hang.py", bare("time.sleep(600)"));
    let hung = super::Graded::by(&folder, "grade work/a.toml hang.py --out hung --no-sandbox --bank-ms 50");
    assert!(
        hung.student("hang")["problem"].as_str().unwrap().contains("forfeited in 4 of 4"),
        "{}",
        hung.json
    );
}

#[test]
#[cfg(target_os = "linux")]
fn bots_are_sandboxed_unless_told() {
    if crate::bots::lacks_bubblewrap() {
        return;
    }
    let folder = classroom(&[]);
    let hidden = folder.path("work/secret/quokka.scenario");
    folder.write("class/spy.py", bare(&format!("sys.exit(open({hidden:?}).read())")));
    let sandboxed = grade(&folder, "").page_of(&folder, "spy");
    assert!(sandboxed.contains("FileNotFoundError") && !sandboxed.contains("giraffe"), "{sandboxed}");
    assert!(grade(&folder, "--no-sandbox").page_of(&folder, "spy").contains("giraffe"));
}

#[test]
fn with_no_sandbox_to_be_had_the_brains_are_marked_and_the_bots_wait() {
    let folder = classroom(&[("ann.brain", RAIDER)]);
    let trace = folder.path("it ran");
    folder.write("class/bo.py", format!("open({trace:?}, 'w')\n{}", bare("")));
    let output = folder.command("grade work/a.toml class --out out").env("PATH", "").output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && messages.contains("leaves 1 bot unmarked"), "{messages}");
    assert!(!trace.exists());
    let rows = rows_of(&folder, "out/marks.csv");
    assert_eq!([&rows[1][2], &rows[2][2]], ["20", ""]);
    assert!(rows[2][5].starts_with("not marked"), "{rows:?}");
}

#[test]
fn a_script_that_is_no_bot_leaves_its_cell_in_the_gradebook_to_the_teacher() {
    let folder = classroom(&[
        ("Ann/plot.py", "print('a plot')"),
        ("Bo/mine.py", &format!("import no_such_module\n{}", bare(""))),
        ("Cy/mine.py", &bare("").replace("protocol", "pro' 'tocol")),
    ]);
    folder.write("roster.csv", "Name,Grade\nAnn,\nBo,\nCy,");
    let graded = grade(&folder, "--roster roster.csv --no-sandbox");
    let problem = graded.student("Ann")["problem"].as_str().unwrap();
    assert!(problem.starts_with("plot.py does not look like a bot, and does not start"), "{problem}");
    assert!(graded.student("Cy")["problem"].is_null(), "{}", graded.json);
    assert_eq!(rows_of(&folder, "out/gradebook.csv")[1..], [["Ann", ""], ["Bo", "0"], ["Cy", "0"]]);
}
