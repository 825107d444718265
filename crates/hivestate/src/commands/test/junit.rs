//! The results as JUnit XML, with a suite for each mind.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{Case, Played, failure_lines};

type Xml<'a> = Writer<&'a mut dyn Write>;

pub(super) fn write(cases: &[Case], out: &mut dyn Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    // Scenarios may name their minds in any order, and a mind must not get two suites.
    let mut cases: Vec<_> = cases.iter().collect();
    cases.sort_by_key(|case| &case.name);
    write_group(&mut xml, "testsuites", "hivestate", &cases, |xml| {
        for suite in cases.chunk_by(|one, other| one.name == other.name) {
            write_suite(xml, suite)?;
        }
        Ok(())
    })?;
    writeln!(xml.into_inner())
}

fn write_suite(xml: &mut Xml, suite: &[&Case]) -> io::Result<()> {
    write_group(xml, "testsuite", &suite[0].name, suite, |xml| {
        for case in suite {
            write_case(xml, case)?;
        }
        Ok(())
    })
}

fn write_group(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    cases: &[&Case],
    inside: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let skipped = cases.iter().filter(|case| case.why_skipped().is_some()).count();
    let errors = cases.iter().filter(|case| case.played.is_err()).count() - skipped;
    let failures = cases.iter().filter(|case| !case.has_passed()).count() - errors - skipped;
    xml.create_element(tag)
        .with_attribute(("name", legal(name).as_str()))
        .with_attribute(("tests", cases.len().to_string().as_str()))
        .with_attribute(("failures", failures.to_string().as_str()))
        .with_attribute(("errors", errors.to_string().as_str()))
        .write_inner_content(inside)?;
    Ok(())
}

fn write_case(xml: &mut Xml, case: &Case) -> io::Result<()> {
    let element = xml
        .create_element("testcase")
        .with_attribute(("name", legal(&case.scenario.name).as_str()))
        .with_attribute(("classname", legal(&case.name).as_str()));
    match &case.played {
        Ok(_) if case.has_passed() => element.write_empty()?,
        Ok(Played { trial, .. }) => {
            let text =
                format!("{}\n{}, seed {}", failure_lines(trial).join("\n"), case.scenario.place, trial.seed);
            element.write_inner_content(|xml| write_verdict(xml, "failure", &text))?
        }
        Err(_) if let Some(reason) = case.why_skipped() => {
            element.write_inner_content(|xml| write_verdict(xml, "skipped", reason))?
        }
        Err(error) => element.write_inner_content(|xml| write_verdict(xml, "error", &error.to_string()))?,
    };
    Ok(())
}

fn write_verdict(xml: &mut Xml, tag: &str, text: &str) -> io::Result<()> {
    let text = legal(text);
    let first_line = text.lines().next().unwrap_or_default();
    xml.create_element(tag)
        .with_attribute(("message", first_line))
        .write_text_content(BytesText::new(&text))?;
    Ok(())
}

/// XML has no way at all to write these characters.
fn legal(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() && letter != '\n' || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        "?",
    )
}
