//! Standard input, a line at a time.

use std::io::{self, BufRead, Read};

use hivestate_sim::InputError;

use crate::failure::Failure;

/// What an error has in place of a file's name.
const NAME: &str = "standard input";
const LONGEST_LINE: u64 = 1 << 20;

/// Hands on each line that is not blank, with a way to complain about it.
pub fn for_each(
    mut answer: impl FnMut(&str, &dyn Fn(String) -> Failure) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut input = io::stdin().lock();
    for number in 1.. {
        let fail = |cause: String| {
            let error = InputError::new(format!("{NAME}, line {number}: {cause}"));
            Failure::Input(error.at_line(NAME, number))
        };
        match read_line(&mut input).map_err(fail)? {
            None => break,
            Some(line) if line.is_empty() => {}
            Some(line) => answer(&line, &fail)?,
        }
    }
    Ok(())
}

fn read_line(input: &mut impl BufRead) -> Result<Option<String>, String> {
    let mut line = String::new();
    let length = input.take(LONGEST_LINE + 1).read_line(&mut line).map_err(|error| error.to_string())?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 > LONGEST_LINE {
        return Err(format!("a line may have at most {LONGEST_LINE} bytes"));
    }
    Ok(Some(line.trim_start_matches('\u{feff}').trim().into()))
}
