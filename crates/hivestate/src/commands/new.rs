//! `hivestate new`: a starter to edit.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};

use hivestate_arena::python_starter;

use crate::cli::NewArguments;
use crate::failure::{Failure, remark};

pub fn new(NewArguments { game, file, from }: &NewArguments) -> Result<(), Failure> {
    let (game, name) = (hivestate_games::find(game)?, file.display().to_string());
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let Some(starter) = game.info.starters.iter().find(|starter| starter.name == extension) else {
        let known: Vec<_> = game.info.starters.iter().map(|starter| format!(".{}", starter.name)).collect();
        return Err(Failure::new(format!(
            "cannot tell what {name} is to be: end its name in {}",
            known.join(" or ")
        )));
    };
    let text = match from {
        Some(_) if extension != "brain" => {
            return Err(Failure::new("--from copies a brain, so the file must be a .brain"));
        }
        Some(mind) => game.brain(mind)?.text().into(),
        None => {
            let word =
                shlex::try_quote(&name).map_or("FILE".into(), |word| word.replace(char::is_control, "?"));
            let text = starter.text.replace("FILE", &word);
            if extension == "py" { python_starter(Some(&text), &game.vocabulary()) } else { text }
        }
    };
    let written = File::create_new(file)
        .and_then(|mut out| out.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(file)));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Failure::new(format!("{name} is there already, and is left as it is")),
        _ => Failure::new(format!("cannot write {name}: {error}")),
    })?;
    remark(format!("Wrote {name}."));
    Ok(())
}
