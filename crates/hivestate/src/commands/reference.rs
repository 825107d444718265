//! `hivestate reference`: all that a game offers, as Markdown that also reads well in a terminal.

use std::io::{self, Write};

use hivestate_brain::{Noun, Query, Verb, Vocabulary, limits};
use hivestate_sim::{BuiltIn, GameEntry, GameInfo, Ladder, Setting};
use serde_json::{Value, json};

use crate::cli::{NO_PRESET, ReferenceArguments};
use crate::failure::Failure;
use crate::program::Program;
use crate::words::listed;

pub fn reference(program: Program, arguments: &ReferenceArguments) -> Result<(), Failure> {
    let game = program.game(&arguments.game)?;
    let mut out = io::stdout().lock();
    if arguments.schema {
        writeln!(out, "{:#}", game.bot_schema())?;
    } else if arguments.python_module {
        write!(out, "{}", hivestate_arena::python_starter(None, &game.vocabulary()))?;
    } else if arguments.json {
        writeln!(out, "{}", to_json(game))?;
    } else {
        describe(program, game, &mut out)?;
    }
    Ok(())
}

fn to_json(game: &GameEntry) -> Value {
    let info = &game.info;
    let words = game.vocabulary();
    let noun = |noun: &Noun| {
        let ty = words.type_name(noun.ty);
        json!({ "name": noun.name, "type": ty, "may_be_absent": noun.may_be_absent, "about": noun.about })
    };
    let verb = |verb: &Verb| {
        let parameters =
            list(&verb.parameters, |(name, ty)| json!({ "name": name, "type": words.type_name(*ty) }));
        json!({ "name": verb.name, "parameters": parameters, "about": verb.about })
    };
    let file = |file: &BuiltIn| json!({ "name": file.name, "about": file.about() });
    let query = |query: &Query| {
        let mut described = verb(&query.verb);
        described["result"] = json!(words.type_name(query.result));
        described["cost"] = json!(query.cost);
        described
    };
    let setting = |setting: &Setting| {
        json!({
            "name": setting.name,
            "default": setting.default,
            "allowed": setting.allowed,
            "about": setting.about,
            "type": type_in_brains(setting, &words),
        })
    };
    let preset = |preset: &BuiltIn| {
        let mut described = file(preset);
        described["levels"] = list(&info.default_levels(Some(preset.name)), |level| json!(level.name));
        described["minds"] = json!(default_minds(info, preset.name));
        described
    };
    let ladder = |ladder: &Ladder| {
        json!({
            "name": define_ladder(info, ladder).spelling,
            "side": ladder.side,
            "preset": ladder.preset,
            "against": ladder.opponent,
            "rungs": ladder.rungs,
        })
    };
    let minds: Vec<_> = game.minds().collect();
    json!({
        "game": info.name,
        "title": info.title,
        "about": info.about,
        "sides": list(info.sides, |side| json!({ "name": side.name, "option": side.option, "minds": side.minds })),
        "senses": list(words.senses(), noun),
        "fields": list(words.fields(), noun),
        "choices": list(words.choices(), |choice| json!({ "name": choice.name, "options": choice.options })),
        "actions": list(words.actions(), verb),
        "messages": list(words.messages(), verb),
        "events": list(words.events(), verb),
        "queries": list(words.queries(), query),
        "settings": list(&game.settings(), setting),
        "presets": list(info.presets, preset),
        "levels": list(info.levels, file),
        "minds": list(&minds, |mind| json!({ "name": mind.name, "about": mind.about, "kind": mind.kind })),
        "ladders": list(info.ladders, ladder),
    })
}

fn default_minds(info: &GameInfo, preset: &str) -> Vec<&'static str> {
    (0..info.sides.len()).map_while(|side| info.default_mind(side, Some(preset))).collect()
}

/// A setting that is not a number, a bool or a choice has none, since a brain cannot read it.
fn type_in_brains<'a>(setting: &Setting, words: &'a Vocabulary) -> Option<&'a str> {
    let noun = words.settings().iter().find(|noun| noun.name == setting.name)?;
    Some(words.type_name(noun.ty))
}

fn list<T>(items: &[T], to_json: impl Fn(&T) -> Value) -> Value {
    items.iter().map(to_json).collect()
}

/// One line of a section.
struct Definition {
    spelling: String,
    about: String,
}

fn describe(program: Program, game: &GameEntry, out: &mut impl Write) -> io::Result<()> {
    let info = &game.info;
    let words = game.vocabulary();
    let noun = |noun: &Noun| Definition {
        spelling: format!("{}: {}", noun.name, words.type_name(noun.ty)),
        about: noun.about.clone(),
    };
    let verb = |verb: &Verb| Definition { spelling: words.signature(verb), about: verb.about.clone() };
    let file = |file: &BuiltIn| Definition { spelling: file.name.into(), about: file.about().into() };
    let choices = words
        .choices()
        .iter()
        .map(|choice| Definition { spelling: choice.name.clone(), about: choice.options.join(", ") });
    let queries = words.queries().iter().map(|query| Definition {
        spelling: format!("{}: {}", words.signature(&query.verb), words.type_name(query.result)),
        about: format!("{} (costs {})", query.verb.about, query.cost),
    });
    let settings = game.settings().into_iter().map(|setting| {
        let caveat = if type_in_brains(&setting, &words).is_some() { "" } else { "; a brain cannot read it" };
        Definition {
            spelling: format!("{} = {}", setting.name, setting.default),
            about: format!("{} ({}{caveat})", setting.about, setting.allowed),
        }
    });
    let minds: Vec<_> = game
        .minds()
        .map(|mind| Definition { spelling: mind.name.into(), about: mind.about.into() })
        .collect();

    writeln!(out, "# {}: reference\n\n{}", info.title, info.about)?;
    writeln!(
        out,
        "A brain for it starts with `brain NAME for {0}`. `{1} reference {0}` prints this page.",
        info.name, program.name
    )?;
    section(out, "Senses", words.senses().iter().map(noun))?;
    section(out, "Fields of things, besides `position`, `x` and `y`", words.fields().iter().map(noun))?;
    section(out, "Choices", choices)?;
    section(out, "Questions", queries)?;
    if !words.queries().is_empty() {
        let budget = limits::THINK_BUDGET;
        writeln!(out, "\nA cost is in operations, of which a think may take {budget}.")?;
        writeln!(
            out,
            "Where a question starts with two points, the first may be left out, and is then `here`."
        )?;
    }
    section(out, "Actions", words.actions().iter().map(verb))?;
    section(out, "Messages", words.messages().iter().map(verb))?;
    section(out, "Events, which a brain hears with `on`", words.events().iter().map(verb))?;
    section(out, "Settings", settings)?;
    if let Some(first) = words.settings().first() {
        writeln!(out, "\nA brain reads a setting as in `settings.{}`.", first.name)?;
    }
    section(out, "Presets", info.presets.iter().map(|preset| define_preset(info, preset)))?;
    section(out, "Levels, the default first", info.levels.iter().map(file))?;
    section(out, "Built-in minds, the default first", minds.into_iter())?;
    section(
        out,
        "Ladders, the weakest rung first",
        info.ladders.iter().map(|ladder| define_ladder(info, ladder)),
    )
}

fn define_preset(info: &GameInfo, preset: &BuiltIn) -> Definition {
    let mut about = preset.about().to_owned();
    if let Some(defaults) = info.preset_defaults.iter().find(|defaults| defaults.preset == preset.name) {
        if !defaults.levels.is_empty() {
            about += &format!(" Its levels, the default first: {}.", listed(defaults.levels));
        }
        if !defaults.minds.is_empty() {
            about += &format!(" Its default minds: {}.", default_minds(info, preset.name).join(" against "));
        }
    }
    Definition { spelling: preset.name.into(), about }
}

/// A ladder is spelled as the options that pick it.
fn define_ladder(info: &GameInfo, ladder: &Ladder) -> Definition {
    let mut spelling = format!("--preset {}", ladder.preset.unwrap_or(NO_PRESET));
    let mut about = ladder.rungs.join(", ");
    if let Some(side) = ladder.side {
        if info.sides.len() > 1 {
            spelling = format!("--side {side} {spelling}");
        }
        let against = ladder.opponent.map(|opponent| format!(", against {opponent}"));
        about += &format!(" (by score{})", against.unwrap_or_default());
    }
    Definition { spelling, about }
}

/// A section with nothing in it is left out.
fn section(
    out: &mut impl Write,
    title: &str,
    definitions: impl ExactSizeIterator<Item = Definition>,
) -> io::Result<()> {
    if definitions.len() > 0 {
        writeln!(out, "\n## {title}\n")?;
    }
    for Definition { spelling, about } in definitions {
        writeln!(out, "- `{spelling}`: {about}")?;
    }
    Ok(())
}
