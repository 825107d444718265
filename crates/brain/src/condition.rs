//! A condition by itself, outside any brain.

use std::sync::Arc;

use crate::notes::excerpt;
use crate::program::NodeId;
use crate::{Brain, Machine, OverBudget, Problems, Senses, Type, Vocabulary, compile, limits, syntax};

/// A condition such as `speed < 5 or at_hive`, which a tool asks of an agent's senses, whatever mind the agent has.
///
/// It is written as the guard of a rule is, but it has no states, variables or random numbers, and `=` means `==`.
///
/// ```
/// use hivestate_brain::{Condition, Senses, SenseId, Type, Value, Vocabulary};
///
/// struct Bee;
/// impl Senses for Bee {
///     fn sense(&self, _: SenseId) -> Value {
///         Value::Number(7.5)
///     }
/// }
///
/// let mut words = Vocabulary::new("meadow");
/// words.add_sense("speed", Type::Number, "How fast you fly.");
/// let is_slow = Condition::compile("speed < 5", &words, &[]).unwrap();
/// assert_eq!(is_slow.shortfall(&Bee), Ok(2.5));
/// assert_eq!(is_slow.values(&Bee), [("speed", "7.5".to_string())]);
/// ```
#[derive(Clone, Debug)]
pub struct Condition {
    /// It has no rules, and only holds the expression.
    brain: Brain,
    root: NodeId,
    terms: Vec<Term>,
}

/// A part of a condition whose value says why the whole is true or false.
#[derive(Clone, Debug)]
struct Term {
    text: String,
    node: NodeId,
    ty: Type,
}

impl Condition {
    /// Compiles a condition in a game's words. `points` are further names, which hide the game's.
    pub fn compile(text: &str, game: &Vocabulary, points: &[(&str, [f32; 2])]) -> Result<Self, Problems> {
        let (file, expression) =
            syntax::parse_condition(text).map_err(|problem| Problems::locate(vec![problem], text))?;
        let mut problems = Vec::new();
        let compiled = compile::lone_condition(&file, &expression, game, points, &mut problems);
        let Some(compiled) = compiled.filter(|_| problems.is_empty()) else {
            return Err(Problems::locate(problems, text));
        };
        let mut terms = Vec::new();
        for (span, node, ty) in compiled.terms {
            terms.push(Term { text: excerpt(&text[span]), node, ty });
        }
        Ok(Self { brain: Brain { program: Arc::new(compiled.program) }, root: compiled.root, terms })
    }

    /// How far it is from being true, which is 0 only if it is.
    ///
    /// A comparison of numbers falls short by their difference, and any other test by a million. Of tests that must
    /// all pass, the shortfalls are added up. It has the [budget](limits::THINK_BUDGET) of one think.
    pub fn shortfall(&self, senses: &dyn Senses) -> Result<f64, OverBudget> {
        Machine::new(&self.brain, 0).shortfall(self.root, senses, limits::THINK_BUDGET)
    }

    /// The text and the value of each side of its comparisons, and of its other tests. Constants are left out.
    pub fn values(&self, senses: &dyn Senses) -> Vec<(&str, String)> {
        let nodes = self.terms.iter().map(|term| term.node);
        let values = Machine::new(&self.brain, 0).values_of(nodes, senses, limits::THINK_BUDGET);
        let words = self.brain.vocabulary();
        let terms = self.terms.iter().zip(values);
        terms.map(|(term, value)| (term.text.as_str(), words.spell(value, term.ty))).collect()
    }
}
