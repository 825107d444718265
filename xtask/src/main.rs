//! The project's own commands.

mod bench;
mod compat;
mod corpus;
mod cross;
mod depth;
mod extension;
mod fuzz;
mod generated;
mod package;
mod python;
mod shell;
mod site;
mod test;
mod timing;
mod toolchain;
mod tools;
mod workflow;

use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: cargo xtask COMMAND
  test         install what is needed, then run the linters and the tests
  test build   only install and build what the tests need, all at once
  test python  only the checks of the Python package
  test golden  only the golden hashes, in the release build
  test extension
               only the checks of the extension for VS Code
  compat [items|options|examples|python]...
               check that what worked with the last release still works
  compat record
               rewrite the lists in xtask/released from the commit that is named there
  cross [windows|macos]
               type-check the workspace and its tests for those systems
  balance      play thousands of matches, and check that the games are lively and fair
  depth [PART]... [OPTION]...
               check that thinking pays in the league, and search for a reflex that wins; see `depth --help`
  generate     rewrite the page's message types, the reference pages and the games' Python modules from the Rust source
  bench [DIR] [GROUP]... [--json]
               measure Hivestate beside its peers, on generated maps or those in a folder
  fuzz [TARGET]...
               fuzz the parsers, for five minutes each
  site         write the page with the workshop as WebAssembly to target/site, for any static host
  site speed   measure how fast that simulates in Chromium, beside the native build
  wheel        write the Python wheel, with the command and its page, to target/wheels
  extension    write the extension for VS Code to target/extension/hivestate.vsix
  package      write crates that install without Node to target/package
  demo         make the pictures in docs/images from the real product
  corpus DIR   check the product against a folder of public conformance cases";

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match words[..] {
        ["test"] => test::run_all(),
        ["compat", "record"] => compat::record(),
        ["compat", ref parts @ ..] => compat::check(parts),
        ["test", "build"] => test::build(),
        ["test", "golden"] => test::golden(),
        ["cross"] => cross::check(&[cross::WINDOWS, cross::MACOS]),
        ["cross", "windows"] => cross::check(&[cross::WINDOWS]),
        ["cross", "macos"] => cross::check(&[cross::MACOS]),
        ["balance"] => test::balance(),
        ["depth", ref arguments @ ..] => depth::run(arguments),
        ["bench", ref arguments @ ..] => bench::run(arguments),
        ["test", "python"] => test::python_only(),
        ["test", "extension"] => extension::check(),
        ["fuzz", ref targets @ ..] => fuzz::fuzz(targets),
        ["site"] => site::run(),
        ["site", "speed"] => site::speed(),
        ["wheel"] => python::wheel(),
        ["extension"] => extension::build(),
        ["package"] => package::package(),
        ["demo"] => demo(),
        ["generate"] => generated::write(),
        ["corpus", folder] => corpus::check(Path::new(folder)),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    timing::print_summary();
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn demo() -> Outcome {
    tools::install_linters()?;
    let hivestate = shell::hivestate()?;
    let chromium = tools::install_chromium()?;
    let line = "npx playwright test --config demo";
    shell::finish(line, &mut test::in_browser(line, &hivestate, chromium)?)
}
