//! `hivestate reference`: all that a game offers, as Markdown that also reads well in a terminal.

use std::io::{self, Write};

use hivestate_brain::{Noun, Verb};
use hivestate_sim::BuiltIn;

use crate::failure::Failure;

pub fn reference(game: &str, wants_schema: bool, wants_module: bool) -> Result<(), Failure> {
    let game = hivestate_games::find(game)?;
    if wants_schema {
        return Ok(writeln!(io::stdout(), "{:#}", game.bot_schema())?);
    } else if wants_module {
        return Ok(write!(io::stdout(), "{}", hivestate_arena::python_starter(None, &game.vocabulary()))?);
    }
    let (info, words, out) = (&game.info, game.vocabulary(), &mut io::stdout().lock());
    let noun = |noun: &Noun| (format!("{}: {}", noun.name, words.type_name(noun.ty)), noun.about.clone());
    let verb = |verb: &Verb| (words.signature(verb), verb.about.clone());
    let file = |file: &BuiltIn| (file.name.to_string(), file.about().to_string());
    let choices = words.choices().iter().map(|choice| (choice.name.clone(), choice.options.join(", ")));
    let settings = game.settings().into_iter().map(|setting| {
        (
            format!("{} = {}", setting.name, setting.default),
            format!("{} ({})", setting.about, setting.allowed),
        )
    });

    writeln!(out, "# {}: reference\n\n{}", info.title, info.about)?;
    writeln!(
        out,
        "A brain for it starts with `brain NAME for {0}`. `hivestate reference {0}` prints this page.",
        info.name
    )?;
    section(out, "Senses", words.senses().iter().map(noun))?;
    section(out, "Fields of things, besides `position`, `x` and `y`", words.fields().iter().map(noun))?;
    section(out, "Choices", choices)?;
    section(out, "Actions", words.actions().iter().map(verb))?;
    section(out, "Messages", words.messages().iter().map(verb))?;
    section(out, "Settings", settings)?;
    section(out, "Presets", info.presets.iter().map(file))?;
    section(out, "Levels, the default first", info.levels.iter().map(file))?;
    Ok(section(out, "Built-in minds, the default first", info.brains.iter().map(file))?)
}

fn section(
    out: &mut impl Write,
    title: &str,
    mut entries: impl ExactSizeIterator<Item = (String, String)>,
) -> io::Result<()> {
    if entries.len() > 0 {
        writeln!(out, "\n## {title}\n")?;
    }
    entries.try_for_each(|(spelling, about)| writeln!(out, "- `{spelling}`: {about}"))
}
