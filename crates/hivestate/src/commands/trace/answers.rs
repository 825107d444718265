//! The answers to a traced brain's queries, as lines of JSON give them.

use std::cell::RefCell;

use hivestate_brain::{Query, QueryId, Value, Vocabulary};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::values;

/// How many questions without an answer are reported for one think.
const MOST_UNANSWERED: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCase {
    values: Option<Vec<Json>>,
    answer: Json,
}

#[derive(Clone)]
struct Case {
    /// With none, it answers any question.
    arguments: Option<Vec<Value>>,
    answer: Value,
}

#[derive(PartialEq)]
struct Question {
    query: QueryId,
    arguments: Vec<Value>,
}

pub struct Answers<'a> {
    words: &'a Vocabulary,
    /// For each query of the vocabulary. The first case that fits gives the answer.
    cases: Vec<Vec<Case>>,
    /// A brain asks through a shared reference.
    unanswered: RefCell<Vec<Question>>,
}

impl<'a> Answers<'a> {
    pub fn new(words: &'a Vocabulary) -> Self {
        Self { words, cases: vec![Vec::new(); words.queries().len()], unanswered: RefCell::default() }
    }

    /// Takes one answer to all questions of a query, or a list of cases.
    pub fn set(&mut self, name: &str, json: &Json) -> Result<(), String> {
        let names = self.words.queries().iter().map(|query| &*query.verb.name);
        let index = values::find("query", name, names)?;
        let query = &self.words.queries()[index];
        self.cases[index] = match json {
            // A point is a list too, but of numbers.
            Json::Array(cases) if !cases.iter().any(Json::is_number) => {
                cases.iter().map(|case| self.read_case(query, case)).collect::<Result<_, _>>()?
            }
            _ => vec![Case { arguments: None, answer: values::read(self.words, name, json, query.result)? }],
        };
        Ok(())
    }

    pub fn ask(&self, query: QueryId, arguments: &[Value]) -> Value {
        let fits = |case: &&Case| case.arguments.as_deref().is_none_or(|wanted| wanted == arguments);
        if let Some(case) = self.cases[query.index()].iter().find(fits) {
            return case.answer;
        }
        let question = Question { query, arguments: arguments.into() };
        let mut unanswered = self.unanswered.borrow_mut();
        if unanswered.len() < MOST_UNANSWERED && !unanswered.contains(&question) {
            unanswered.push(question);
        }
        Value::Absent
    }

    /// The questions that no case has fitted since the last call.
    pub fn take_unanswered(&self) -> Vec<Json> {
        let describe = |question: Question| {
            let verb = &self.words.queries()[question.query.index()].verb;
            let values = values::write_all(self.words, verb, |position| question.arguments[position]);
            json!({ "query": verb.name, "values": values })
        };
        self.unanswered.take().into_iter().map(describe).collect()
    }

    fn read_case(&self, query: &Query, json: &Json) -> Result<Case, String> {
        let name = &query.verb.name;
        if !json.is_object() {
            return Err(format!("a case of `{name}` is an object with `values` and `answer`, not {json}"));
        }
        let written =
            WrittenCase::deserialize(json).map_err(|error| format!("a case of `{name}`: {error}"))?;
        let read_arguments = |json: Vec<Json>| values::read_all(self.words, "query", &query.verb, &json);
        Ok(Case {
            arguments: written.values.map(read_arguments).transpose()?,
            answer: values::read(self.words, name, &written.answer, query.result)?,
        })
    }
}
