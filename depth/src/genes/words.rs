//! Which of a game's words are worth trying, and how often.

use hivestate_brain::{Noun, Type, Verb, Vocabulary};
use hivestate_sim::Source;

use super::Survey;
use super::survey::Values;

/// More uses than this make a word no more likely.
const MOST_USES: usize = 4;
/// How much more likely a word is in a line whose action's sentence in the reference names it.
const RELATED: f32 = 6.0;
/// Points that are no places.
const DIRECTIONS: [&str; 2] = ["velocity", "facing"];

/// A game's words, without those that never tell an agent anything under the rules that were surveyed.
pub struct Words {
    pub(super) vocabulary: Vocabulary,
    pub(super) senses: Vec<Word>,
    pub(super) actions: Vec<Action>,
    /// About the size of the map.
    pub(super) extent: f32,
}

/// A sense or a field.
pub(super) struct Word {
    pub name: String,
    pub ty: Type,
    pub values: Values,
    /// Of a thing or a list of things.
    pub fields: Vec<Self>,
    weight: f32,
}

pub(super) struct Action {
    pub verb: Verb,
    pub weight: f32,
    /// Whether it goes on until another replaces it, as a move does.
    pub lasts: bool,
    /// The words of its sentence and its parameters, in the singular.
    topic: Vec<String>,
}

impl Words {
    /// A word is more likely the more often the `models` use it. Nothing else is read from them.
    pub fn new(survey: &Survey, models: &[Source]) -> Self {
        let lines = models.iter().flat_map(|model| model.text().lines());
        let code = lines.filter_map(|line| line.split('#').next());
        let used: Vec<&str> = code.flat_map(names_in).collect();
        let uses =
            |name: &str| used.iter().filter(|&&word| word == name).count() as f32 / models.len() as f32;
        let word = |noun: &Noun, values: &Values| Word {
            name: noun.name.clone(),
            ty: noun.ty,
            values: values.clone(),
            fields: Vec::new(),
            weight: 0.5 + uses(&noun.name).min(MOST_USES as f32),
        };
        let vocabulary = survey.vocabulary.clone();
        let mut senses = Vec::new();
        for (noun, sensed) in vocabulary.senses().iter().zip(&survey.senses) {
            let fields = vocabulary.fields().iter().zip(&sensed.fields);
            let fields = fields.map(|(field, values)| word(field, values)).filter(Word::tells_anything);
            senses.push(Word { fields: fields.collect(), ..word(noun, &sensed.values) });
        }
        senses.retain(Word::tells_anything);
        let action = |verb: &Verb| Action::new(verb, 0.3 + uses(&verb.name));
        let actions = vocabulary.actions().iter().map(action).collect();
        Self { vocabulary, senses, actions, extent: survey.farthest.max(10.0) }
    }

    pub(super) fn has_sense(&self, name: &str) -> bool {
        self.senses.iter().any(|sense| sense.name == name)
    }

    pub(super) fn has_question(&self, name: &str) -> bool {
        self.vocabulary.queries().iter().any(|query| query.verb.name == name)
    }

    pub(super) fn options_of(&self, ty: Type) -> &[String] {
        let Type::Choice(choice) = ty else { return &[] };
        &self.vocabulary.choices()[choice.index()].options
    }
}

impl Word {
    /// How likely it is in a line of this action.
    pub fn weight_in(&self, action: &Action) -> f32 {
        self.weight * action.liking_for(&self.name)
    }

    pub fn is_direction(&self) -> bool {
        DIRECTIONS.contains(&self.name.as_str())
    }

    /// A choice counts even if it never changed, since an action may set it.
    fn tells_anything(&self) -> bool {
        match self.ty {
            Type::Bool | Type::Number => self.values.varied(),
            _ => self.values.was_present(),
        }
    }
}

impl Action {
    fn new(verb: &Verb, weight: f32) -> Self {
        let parameters = verb.parameters.iter().map(|(name, _)| name.as_str());
        let mut topic: Vec<_> = names_in(&verb.about).chain(parameters).map(singular).collect();
        // Many sentences speak of "a thing", and mean no list of that name.
        topic.retain(|word| word != "thing");
        Self { verb: verb.clone(), weight, lasts: verb.about.contains("It lasts"), topic }
    }

    /// "Swing at an enemy in range" likes `known_enemies` and `in_range`, and `collect` likes `collectables`.
    pub fn liking_for(&self, name: &str) -> f32 {
        let last_word = name.rsplit('_').next().unwrap_or(name);
        let is_named = self.topic.contains(&singular(name)) || self.topic.contains(&singular(last_word));
        if is_named || name.starts_with(&self.verb.name) { RELATED } else { 1.0 }
    }
}

fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|name| !name.is_empty())
}

fn singular(word: &str) -> String {
    match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => word.strip_suffix('s').unwrap_or(word).into(),
    }
}
