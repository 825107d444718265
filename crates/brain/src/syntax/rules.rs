//! Parses rules, and the options of a `best`, which are rules too.

use super::ast::{Best, EntryKind, Name, Rule, Trigger};
use super::cursor::{Cursor, Parsed};
use super::statements::Parser;
use crate::{Problem, limits};

impl<'a> Parser<'a> {
    pub(super) fn rule(&mut self, keyword: &Name) -> Parsed<()> {
        let trigger = self.cursor.trigger(keyword)?;
        self.finish_rule(keyword, trigger)
    }

    fn finish_rule(&mut self, keyword: &Name, trigger: Trigger<'a>) -> Parsed<()> {
        let trigger_end = self.cursor.end_of_last();
        let target = self.cursor.clause("->", Cursor::target)?;
        let actions = self.cursor.clause("do", Cursor::action_line)?;
        if target.is_none() && actions.is_none() {
            return Err(self.cursor.expected("`-> STATE` or `do ACTION`"));
        }
        self.file.rules.push(Rule {
            span: self.cursor.span_from(keyword.span.start),
            trigger_end,
            line: keyword.line,
            state: self.current_index(),
            trigger,
            target,
            actions,
        });
        Ok(())
    }

    pub(super) fn best(&mut self, keyword: Name<'a>) -> Parsed<()> {
        self.cursor.open_brace()?;
        let best = self.file.bests.len();
        self.file.bests.push(Best { keyword: keyword.clone(), margin: None });
        let rules_before = self.file.rules.len();
        let mistakes_before = self.mistakes_so_far();
        self.block(&keyword, |parser| parser.line_of_best(best));

        let options = self.file.rules.len() - rules_before;
        if options == 0 && self.mistakes_so_far() == mistakes_before {
            let problem = Problem::new(&keyword.span, "this `best` has no options");
            self.report(problem.help("add a line such as `score 0.5 -> STATE`"));
        }
        if options > limits::OPTIONS {
            self.give_up(Problem::new(
                &keyword.span,
                format!("a `best` may have at most {} options", limits::OPTIONS),
            ));
        }
        Ok(())
    }

    fn line_of_best(&mut self, best: usize) -> Parsed<()> {
        let keyword = self.cursor.name("`score` or `margin`")?;
        match keyword.text {
            "score" => {
                let score = self.cursor.expression()?;
                if self.cursor.peek(0).text == "when" {
                    return Err(self
                        .cursor
                        .expected("`if`")
                        .help("write `if` in place of `when`")
                        .replace_with("if"));
                }
                let guard = self.cursor.clause("if", Cursor::expression)?;
                self.finish_rule(&keyword, Trigger::Score { best, score, guard })?;
            }
            "margin" => {
                let margin = self.cursor.expression()?;
                if self.file.bests[best].margin.replace(margin).is_some() {
                    return Err(Problem::new(&keyword.span, "this `best` already has a `margin`"));
                }
            }
            other => {
                let problem = Problem::new(&keyword.span, format!("`{other}` cannot stand in a `best`"));
                let fallback = "its lines are `score NUMBER if GUARD -> STATE` and `margin NUMBER`";
                return Err(problem.suggest(other, ["score", "margin"], fallback));
            }
        }
        self.cursor.end_statement()
    }
}

impl<'a> Cursor<'a> {
    fn trigger(&mut self, keyword: &Name) -> Parsed<Trigger<'a>> {
        Ok(match keyword.text {
            "when" => {
                Trigger::When { guard: self.expression()?, lasting: self.clause("for", Self::expression)? }
            }
            "after" => Trigger::After(self.expression()?),
            "on" => Trigger::On {
                message: self.name("the name of a message")?,
                values: self.parenthesized(|cursor| cursor.name("a name for this value"))?,
                guard: self.clause("when", Self::expression)?,
            },
            _ => Trigger::Otherwise,
        })
    }

    fn target(&mut self) -> Parsed<(EntryKind, Name<'a>)> {
        let first = self.name("the name of a state")?;
        let name_follows = self.name_follows("do");
        match first.text {
            "resume" if name_follows => Ok((EntryKind::Resume, self.name("the name of a state")?)),
            "restart" if name_follows => Ok((EntryKind::Restart, self.name("the name of a state")?)),
            _ => Ok((EntryKind::Plain, first)),
        }
    }
}
