//! What the text of a script tells of it. None is run to find out.

use super::kinds;

/// Whether it has the bot protocol in it. Every bot's first answer has the word, unless the package says it for them.
pub(super) fn speaks_protocol(text: &str) -> bool {
    let spellings = ["\"protocol", "'protocol", "protocol:", "protocol="];
    spellings.iter().any(|spelling| text.contains(spelling))
        || python_imports(text).iter().any(|module| module.split('.').next() == Some("hivestate"))
}

/// Whether it may only be there to start the real bot.
pub(super) fn runs_another_program(text: &str) -> bool {
    ["subprocess", "os.exec", "os.system", "runpy", "importlib", "child_process"]
        .iter()
        .any(|way| text.contains(way))
}

/// Whether it starts to play when it is run, where another only defines things or borrows them from a bot.
pub(super) fn starts_playing(text: &str) -> bool {
    let calls_play = |line: &str| line.trim_start().starts_with("play(") || line.contains(".play(");
    let is_at_top_level = |line: &&str| !line.starts_with([' ', '\t']);
    let starts =
        |line: &str| ["if __name__", "for ", "while ", "main("].iter().any(|start| line.starts_with(start));
    text.lines().any(calls_play) || speaks_protocol(text) && text.lines().filter(is_at_top_level).any(starts)
}

/// The game that a bot from `hivestate new` was written for.
pub(super) fn game_of_script(text: &str) -> Option<&str> {
    text.lines().find_map(|line| line.strip_prefix("_GAME: str = \"")?.split('"').next())
}

/// The paths, within the hand-in, of the files that a script may be importing.
pub(super) fn imported_paths(script: &str, text: &str) -> Vec<String> {
    let folder = kinds::folder_of(script);
    let mut paths = Vec::new();
    for module in python_imports(text) {
        let module = module.trim_start_matches('.').replace('.', "/");
        paths.push(format!("{folder}{module}.py"));
        paths.push(format!("{folder}{module}/__init__.py"));
    }
    for line in
        text.lines().filter(|line| ["import", "require", "from"].iter().any(|word| line.contains(word)))
    {
        for file in line.split(['"', '\'']).filter_map(|quoted| quoted.strip_prefix("./")) {
            paths.push(format!("{folder}{file}"));
            paths.push(format!("{folder}{file}.js"));
        }
    }
    paths
}

/// `from a import b` gives both `a` and `a.b`, since `b` may be a module too.
fn python_imports(text: &str) -> Vec<String> {
    const LONGEST_LINE: usize = 500;
    let first_words = |list: &str| -> Vec<String> {
        list.split(',').filter_map(|part| part.split_whitespace().next()).map(String::from).collect()
    };
    let mut modules = Vec::new();
    for line in text.lines().map(str::trim_start).filter(|line| line.len() <= LONGEST_LINE) {
        if let Some(list) = line.strip_prefix("import ") {
            modules.extend(first_words(list));
        } else if let Some((module, list)) =
            line.strip_prefix("from ").and_then(|rest| rest.split_once(" import "))
        {
            modules.push(module.trim().into());
            modules.extend(first_words(list).iter().map(|name| format!("{}.{name}", module.trim())));
        }
    }
    modules
}
