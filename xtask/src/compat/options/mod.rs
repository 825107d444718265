//! The commands and their options, as any build of the binary describes them.
//!
//! They are read from its completion script for zsh. Unlike the help, that has the hidden options too, and says
//! which may be repeated and which exclude each other.

use std::path::Path;

use super::surface::{Conditions, Surface};
use crate::{Outcome, shell};

pub fn of_binary(hivestate: &Path) -> Outcome<Surface> {
    let print = |words: &[&str]| shell::output(shell::in_root(hivestate).args(words), "");
    let script = print(&["completions", "zsh"])?;
    read(&script, |command| print(&[command, &["-h"]].concat()))
}

/// `help_of` gives the help of a command, such as `["run"]`.
fn read(script: &str, help_of: impl Fn(&[&str]) -> Outcome<String>) -> Outcome<Surface> {
    let mut surface = Surface::default();
    for Block { command, specs } in blocks(script) {
        // Under `help`, clap only repeats the names of the other commands.
        if command.len() > 1 && command.contains(&"help") {
            continue;
        }
        let subject = [&["hivestate"], &command[..]].concat().join(" ");
        let mut place = 0;
        for spec in specs {
            if spec.trim_start_matches('*').starts_with(':') {
                place += 1;
                add_argument(&mut surface, &subject, place, &spec);
            } else {
                add_option(&mut surface, &subject, &spec)?;
            }
        }
        let needs = if command == ["help"] { Conditions::new() } else { required(&help_of(&command)?)? };
        surface.add_if(&subject, "can be run", needs);
    }
    if surface.count() == 0 {
        return Err("the completion script names no command".into());
    }
    Ok(surface)
}

/// What the script says about one command.
struct Block<'a> {
    command: Vec<&'a str>,
    /// One for each option and argument, in the syntax of zsh's `_arguments`, with escaped characters left out.
    specs: Vec<String>,
}

fn blocks(script: &str) -> Vec<Block<'_>> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut command = Vec::new();
    let mut previous = "";
    for line in script.lines().take_while(|&line| line != "}") {
        if line.starts_with("_arguments ") {
            command.push(previous.trim().trim_matches(['(', ')']));
        }
        if line.trim_start().starts_with("_arguments ") {
            blocks.push(Block { command: command.clone(), specs: Vec::new() });
        } else if line == ";;" {
            command.pop();
        } else if let Some(spec) = line.strip_prefix('\'').and_then(|rest| rest.strip_suffix("' \\"))
            && let Some(block) = blocks.last_mut()
        {
            block.specs.push(spec.replace("\\]", "").replace("\\:", ""));
        }
        previous = line;
    }
    blocks
}

/// `(--excluded)*--name=[help]:VALUE:(one two)`, where `*` allows it more than once, and `=` or `+` means a value.
fn add_option(surface: &mut Surface, subject: &str, spec: &str) -> Outcome {
    let unreadable = || format!("cannot read this option of `{subject}`: {spec}");
    let (excluded, rest) = spec.strip_prefix('(').and_then(|rest| rest.split_once(')')).unwrap_or(("", spec));
    let (head, rest) = rest.split_once('[').ok_or_else(unreadable)?;
    let (_help, value) = rest.split_once(']').ok_or_else(unreadable)?;
    let name = head.trim_start_matches('*').trim_end_matches(['=', '+']);

    let fact = if value.is_empty() { name.to_owned() } else { format!("{name} VALUE") };
    let conditions = excluded.split_whitespace().map(|other| format!("{other} is not given")).collect();
    surface.add_if(subject, fact, conditions);
    add_values(surface, subject, name, spec.contains(&format!("*{name}")), value);
    Ok(())
}

/// `:name -- help:(one two)`, after `*` if it may be repeated.
fn add_argument(surface: &mut Surface, subject: &str, place: usize, spec: &str) {
    let name = format!("argument {place}");
    surface.add(subject, &name);
    add_values(surface, subject, &name, spec.starts_with('*'), spec);
}

fn add_values(surface: &mut Surface, subject: &str, name: &str, may_repeat: bool, spec: &str) {
    if may_repeat {
        surface.add(subject, format!("{name} may be repeated"));
    }
    let action = spec.rsplit(':').next().unwrap_or_default();
    if let Some(values) = action.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        for value in values.split_whitespace() {
            surface.add(subject, format!("{name} may be {value}"));
        }
    }
}

/// The script does not say what a command needs. Its line of usage does: `Usage: x y [OPTIONS] --out <DIR> <DIR>`.
fn required(help: &str) -> Outcome<Conditions> {
    let usage = help.lines().find_map(|line| line.strip_prefix("Usage: ")).ok_or("the help has no usage")?;
    let mut needs = Conditions::new();
    let mut place = 0;
    let mut follows_option = false;
    for word in usage.split_whitespace() {
        if word.starts_with('-') {
            needs.insert(format!("{word} is given"));
        } else if word.starts_with('<') && !follows_option {
            place += 1;
            needs.insert(format!("argument {place} is given"));
        }
        follows_option = word.starts_with('-');
    }
    Ok(needs)
}

#[cfg(test)]
mod tests;
