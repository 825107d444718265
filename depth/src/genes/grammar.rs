//! Grows an expression for a slot. Each kind of slot has a table of forms, and the weights say how likely each is.

use hivestate_brain::{Type, Verb};
use hivestate_sim::Dice;

use super::Luck;
use super::expression::{Expression, Shape, Slot};
use super::words::{Action, Word, Words};

/// A form with at least this weight is a plain one.
const PLAIN: f32 = 2.0;
/// Below this depth, only plain forms are grown.
const DEEPEST: u32 = 3;
const ATTEMPTS: u32 = 12;
/// An event's values are named with this in front, so that they hide no word such as `at` or `number`.
pub const HEARD: &str = "its_";

/// One way to fill a slot, with its weight. It gives nothing if the game lacks the words for it.
type Form = (f32, fn(&mut Grower) -> Option<Expression>);

const GUARDS: &[Form] = &[
    (12.0, |grower| grower.fact()),
    (2.0, |grower| grower.condition_on_a_sense(|ty| ty == Type::Number)),
    (0.5, |grower| grower.condition_on_a_sense(|ty| matches!(ty, Type::Choice(_)))),
    (2.0, |grower| grower.role()),
    (2.0, |grower| grower.either(["any($)", "not any($)"], &[Slot::Things])),
    (1.0, |grower| grower.presence()),
    (1.5, |grower| grower.condition_on_a_thing()),
    (1.8, |grower| grower.with_distance(["distance($) < $", "distance($) > $"], &[Slot::Place])),
    (0.6, |grower| grower.with_distance(["distance($, $) < $", "distance($, $) > $"], &[Slot::Place; 2])),
    (0.4, |grower| grower.fill("distance($) < distance($)", &[Slot::Place; 2])),
    (0.4, |grower| grower.either(["count($) > count($)", "count($) >= count($)"], &[Slot::Things; 2])),
    (0.3, |grower| grower.either(["count($) > 1", "count($) < 2"], &[Slot::Things])),
    (0.3, |grower| grower.fill("($ or $)", &[Slot::Guard; 2])),
    (0.5, |grower| grower.clock()),
    (0.5, |grower| grower.now_and_then()),
    (0.3, |grower| grower.asking("clear")?.either(["clear($)", "not clear($)"], &[Slot::Place])),
    (0.1, |grower| grower.asking("walk")?.with_distance(["walk($) < $", "walk($) > $"], &[Slot::Place])),
    (0.1, |grower| grower.refusal()),
    (3.0, |grower| grower.heard(Type::Bool, &["$", "not $"])),
];

const PLACES: &[Form] = &[
    (7.0, |grower| grower.known_place()),
    (5.0, |grower| grower.fill("$", &[Slot::Thing])),
    (0.3, |grower| grower.fill("here", &[])),
    (2.0, |grower| grower.place_in_turn()),
    (0.5, |grower| grower.either(["nearest($)", "farthest($)"], &[Slot::Places])),
    (0.4, |grower| grower.either(["nearest($, $)", "farthest($, $)"], &[Slot::Places, Slot::Place])),
    (0.4, |grower| grower.either(["lowest($, $)", "highest($, $)"], &[Slot::Places, Slot::Rank(None)])),
    (0.8, |grower| grower.with_distance(["toward($, $, $)", "toward($, $, -$)"], &[Slot::Place; 2])),
    (0.1, |grower| grower.asking("along")?.with_distance(["along($, $, $)"; 2], &[Slot::Place; 2])),
    (0.5, |grower| grower.with_distance(["around($, $)"; 2], &[Slot::Place])),
    (0.6, |grower| grower.fill("first($, $)", &[Slot::Thing, Slot::Place])),
    (0.5, |grower| grower.fill("(if $ then $ else $)", &[Slot::Guard, Slot::Place, Slot::Place])),
    (0.2, |grower| grower.fill("mean($, it.position)", &[Slot::Things])),
    (0.4, |grower| grower.orbit()),
    (0.4, |grower| grower.all_round()),
    (0.4, |grower| grower.with_number("($ + $ * $)", &[Slot::Place, Slot::Direction], 0.5, 6.0)),
    (0.5, |grower| grower.ahead_of_a_thing()),
    (9.0, |grower| grower.heard(Type::Point, &["$"])),
];

const DIRECTIONS: &[Form] = &[
    (2.0, |grower| grower.either(["direction(here, $)", "direction($, here)"], &[Slot::Place])),
    (1.0, |grower| grower.fill("direction($, $)", &[Slot::Place; 2])),
    (0.5, |grower| grower.sense(Word::is_direction)),
    (0.5, |grower| grower.direction_of_a_thing()),
    (0.7, |grower| grower.with_number("rotate($, $)", &[Slot::Direction], -180.0, 180.0)),
    (0.7, |grower| grower.with_number("($ + $ * $)", &[Slot::Direction; 2], 0.0, 2.0)),
];

const THINGS: &[Form] = &[
    (5.0, |grower| grower.fill("nearest($)", &[Slot::Things])),
    (2.5, |grower| grower.known_thing()),
    (1.8, |grower| grower.best_thing()),
    (0.5, |grower| grower.either(["nearest($, $)", "farthest($, $)"], &[Slot::Things, Slot::Place])),
    (9.0, |grower| grower.heard(Type::Thing, &["$"])),
];

const LISTS_OF_PLACES: &[Form] = &[
    (6.0, |grower| grower.sense(|word| word.ty == Type::Places)),
    (0.4, |grower| grower.fill("[$, $]", &[Slot::Place; 2])),
    (0.6, |grower| grower.with_distance(["ring($, $, 8)"; 2], &[Slot::Place])),
    (0.6, |grower| grower.some_places()),
];

const TURNS: &[Form] = &[
    (2.0, |grower| grower.knowing("time")?.with_number("time / $", &[], 1.0, 20.0)),
    (2.0, |grower| grower.knowing("number")?.with_number("number * $", &[], 0.5, 3.0)),
    (2.0, |grower| grower.fill("random(0, 96)", &[])),
    (0.5, |grower| grower.with_number("$", &[], 0.0, 8.0)),
    (0.5, |grower| grower.sense(|word| word.ty == Type::Number)),
    (1.9, |grower| grower.fill("$ + $", &[Slot::Turn; 2])),
];

const TESTS: &[Form] = &[
    (6.0, |grower| grower.condition_on_a_field("it", grower.list?)),
    (4.0, |grower| grower.with_distance(["distance(it) < $"; 2], &[])),
    (1.0, |grower| grower.with_distance(["distance(it, $) < $", "distance(it, $) > $"], &[Slot::Place])),
    (0.1, |grower| grower.asking("clear")?.either(["clear(it, $)", "not clear(it, $)"], &[Slot::Place])),
];

const RANKS: &[Form] = &[
    (5.0, |grower| grower.number_of_it()),
    (2.0, |grower| grower.fill("distance(it, $)", &[Slot::Place])),
    (1.0, |grower| grower.fill("distance(it, nearest($, it))", &[Slot::Things])),
    (0.5, |grower| grower.fill("dot(direction(here, it), $)", &[Slot::Direction])),
    (0.1, |grower| grower.asking("walk")?.fill("walk(it)", &[])),
    (1.5, |grower| grower.with_number("($ + $ * $)", &[Slot::Rank(grower.list); 2], -3.0, 3.0)),
];

/// Grows the parts of one line.
pub struct Grower<'a> {
    words: &'a Words,
    dice: &'a mut Dice,
    action: &'a Action,
    /// The event whose values the line may use.
    event: Option<&'a Verb>,
    /// The list of things that `it` is from, by its position among the senses.
    list: Option<usize>,
    depth: u32,
    /// Whether it keeps to the plain forms. Most lines of any good brain do.
    is_plain: bool,
}

impl<'a> Grower<'a> {
    pub fn new(
        words: &'a Words,
        dice: &'a mut Dice,
        action: &'a Action,
        event: Option<&'a Verb>,
        is_plain: bool,
    ) -> Self {
        Self { words, dice, action, event, list: None, depth: 0, is_plain }
    }

    /// There is nothing if the game lacks the words.
    pub fn grow(&mut self, slot: Slot) -> Option<Expression> {
        let outer_list = self.list;
        self.depth += 1;
        let grown = match slot {
            Slot::Guard => self.any_form(GUARDS),
            Slot::Place => self.any_form(PLACES),
            Slot::Direction => self.any_form(DIRECTIONS),
            Slot::Thing => self.any_form(THINGS),
            Slot::Things => self.things(),
            Slot::Places => self.any_form(LISTS_OF_PLACES),
            Slot::Turn => self.any_form(TURNS),
            Slot::Test(list) => {
                self.list = Some(list);
                self.any_form(TESTS)
            }
            Slot::Rank(list) => {
                self.list = list;
                self.any_form(RANKS)
            }
            Slot::Option(ty) => self.option(ty),
            Slot::Constant => Some(self.distance()),
        };
        self.depth -= 1;
        self.list = outer_list;
        Some(Expression { slot, ..grown? })
    }

    /// A guard that lets a move last for a while before the next is picked.
    pub fn now_and_then(&mut self) -> Option<Expression> {
        if self.words.has_sense("arrived") && self.dice.chance(0.6) {
            return self.fill("arrived", &[]);
        }
        let probability = self.dice.mostly_small(0.01, 0.15);
        Some(pattern("chance($)", vec![Expression::number(probability)]))
    }

    /// A sense that is true, or one that is not.
    pub fn fact(&mut self) -> Option<Expression> {
        self.condition_on_a_sense(|ty| ty == Type::Bool)
    }

    /// A sense that is a place.
    pub fn known_place(&mut self) -> Option<Expression> {
        let place = self.sense(|word| word.ty == Type::Point && !word.is_direction())?;
        Some(Expression { slot: Slot::Place, ..place })
    }

    /// A known place, or each of a list in turn.
    pub fn post(&mut self) -> Option<Expression> {
        let place = if self.dice.chance(0.3) { self.known_place()? } else { self.place_in_turn()? };
        Some(Expression { slot: Slot::Place, ..place })
    }

    /// A place that goes round the agent.
    pub fn all_round(&mut self) -> Option<Expression> {
        let turning = "(here + rotate(point(3, 0), time * $))";
        let place = self.knowing("time")?.with_number(turning, &[], 60.0, 600.0)?;
        Some(Expression { slot: Slot::Place, ..place })
    }

    /// The place of the nearest thing of a list, while that is within some distance.
    pub fn thing_nearby(&mut self) -> Option<Expression> {
        let list = self.pick(&self.words.senses, |word| word.ty == Type::Things)?;
        let reach = Expression::number(self.dice.between(0.03, 0.25) * self.words.extent);
        let is_near = Expression::new(Slot::Test(list), "distance(it) < $", vec![reach]);
        let shape = Shape::List(list, self.words.senses[list].name.clone());
        let things = Expression { slot: Slot::Things, shape, parts: vec![is_near] };
        Some(Expression::new(
            Slot::Place,
            "$",
            vec![Expression::new(Slot::Thing, "nearest($)", vec![things])],
        ))
    }

    fn any_form(&mut self, forms: &[Form]) -> Option<Expression> {
        let least = if self.is_plain || self.depth > DEEPEST { PLAIN } else { 0.0 };
        (0..ATTEMPTS).find_map(|_| {
            let (_, form) =
                self.dice.weighted(forms, |&(weight, _)| if weight < least { 0.0 } else { weight })?;
            form(self)
        })
    }

    fn fill(&mut self, text: &str, slots: &[Slot]) -> Option<Expression> {
        Some(pattern(text, slots.iter().map(|&slot| self.grow(slot)).collect::<Option<_>>()?))
    }

    /// The first pattern is the more likely.
    fn either(&mut self, [first, second]: [&str; 2], slots: &[Slot]) -> Option<Expression> {
        let text = if self.dice.chance(0.6) { first } else { second };
        self.fill(text, slots)
    }

    /// The last part of each pattern is a distance.
    fn with_distance(&mut self, patterns: [&str; 2], slots: &[Slot]) -> Option<Expression> {
        let mut expression = self.either(patterns, slots)?;
        expression.parts.push(self.distance());
        Some(expression)
    }

    /// The last part of the pattern is a number in this range.
    fn with_number(&mut self, text: &str, slots: &[Slot], low: f32, high: f32) -> Option<Expression> {
        let mut expression = self.fill(text, slots)?;
        expression.parts.push(Expression::number(self.dice.between(low, high)));
        Some(expression)
    }

    fn distance(&mut self) -> Expression {
        let longest = if self.dice.chance(0.7) { self.words.extent / 4.0 } else { self.words.extent };
        Expression::number(self.dice.mostly_small(1.0, longest))
    }

    fn asking(&mut self, question: &str) -> Option<&mut Self> {
        if self.words.has_question(question) { Some(self) } else { None }
    }

    fn knowing(&mut self, sense: &str) -> Option<&mut Self> {
        if self.words.has_sense(sense) { Some(self) } else { None }
    }

    /// The position of one of the words that pass a test.
    fn pick(&mut self, words: &[Word], test: impl Fn(&Word) -> bool) -> Option<usize> {
        let passing: Vec<usize> = (0..words.len()).filter(|&position| test(&words[position])).collect();
        self.dice.weighted(&passing, |&position| words[position].weight_in(self.action)).copied()
    }

    fn pick_word(&mut self, words: &'a [Word], test: impl Fn(&Word) -> bool) -> Option<&'a Word> {
        Some(&words[self.pick(words, test)?])
    }

    fn sense(&mut self, test: impl Fn(&Word) -> bool) -> Option<Expression> {
        let sense = self.pick_word(&self.words.senses, test)?;
        self.fill(&sense.name, &[])
    }

    /// An action that is no move is mostly refused for a thing that its sentence does not name.
    fn known_thing(&mut self) -> Option<Expression> {
        let action = self.action;
        let takes_any = action.lasts || self.depth > 1 || self.dice.chance(0.1);
        self.sense(|word| word.ty == Type::Thing && (takes_any || action.liking_for(&word.name) > 1.0))
    }

    fn heard(&mut self, ty: Type, patterns: &[&str]) -> Option<Expression> {
        let (name, _) = self.dice.weighted(&self.event?.parameters, |&(_, other)| f32::from(other == ty))?;
        let text = self.dice.any(patterns).replace('$', &format!("{HEARD}{name}"));
        self.fill(&text, &[])
    }

    fn option(&mut self, ty: Type) -> Option<Expression> {
        let option =
            self.dice.weighted(self.words.options_of(ty), |option| self.action.liking_for(option))?;
        self.fill(option, &[])
    }

    fn things(&mut self) -> Option<Expression> {
        let list = self.pick(&self.words.senses, |word| word.ty == Type::Things)?;
        let mut tests = Vec::new();
        if self.depth <= DEEPEST + 1 && self.dice.chance(0.55) {
            tests.extend(self.grow(Slot::Test(list)));
        }
        let shape = Shape::List(list, self.words.senses[list].name.clone());
        Some(Expression { slot: Slot::Things, shape, parts: tests })
    }

    fn best_thing(&mut self) -> Option<Expression> {
        let mut best = self.either(["lowest($, $)", "highest($, $)"], &[Slot::Things])?;
        let Shape::List(list, _) = best.parts[0].shape else { return None };
        best.parts.push(self.grow(Slot::Rank(Some(list)))?);
        Some(best)
    }

    fn number_of_it(&mut self) -> Option<Expression> {
        let field =
            self.pick_word(&self.words.senses[self.list?].fields, |field| field.ty == Type::Number)?;
        self.fill(&format!("it.{}", field.name), &[])
    }

    fn some_places(&mut self) -> Option<Expression> {
        let list = self.pick_word(&self.words.senses, |word| word.ty == Type::Places)?;
        let nearer = format!("{} where distance(it, $) < $", list.name);
        let farther = format!("{} where distance(it, $) > $", list.name);
        self.with_distance([&nearer, &farther], &[Slot::Place])
    }

    /// Each of a list of places in turn, by the clock, by the agent's number or by lot.
    fn place_in_turn(&mut self) -> Option<Expression> {
        let list = &self.pick_word(&self.words.senses, |word| word.ty == Type::Places)?.name;
        self.fill(&format!("at({list}, floor($) % count({list}))"), &[Slot::Turn])
    }

    /// A place on a circle, which may differ from agent to agent and go round with time.
    fn orbit(&mut self) -> Option<Expression> {
        let parts = vec![self.grow(Slot::Place)?, self.distance(), self.grow(Slot::Turn)?];
        Some(pattern("($ + rotate(point($, 0), 60 * ($)))", parts))
    }

    /// A thing that is sensed alone, or else the nearest of a list, with its position among the senses.
    fn simple_thing(&mut self) -> Option<(String, usize)> {
        let is_apt = |word: &Word| matches!(word.ty, Type::Thing | Type::Things) && !word.fields.is_empty();
        let position = self.pick(&self.words.senses, is_apt)?;
        let Word { name, ty, .. } = &self.words.senses[position];
        Some((if *ty == Type::Thing { name.clone() } else { format!("nearest({name})") }, position))
    }

    fn direction_of_a_thing(&mut self) -> Option<Expression> {
        let (thing, sense) = self.simple_thing()?;
        let field = self.pick_word(&self.words.senses[sense].fields, Word::is_direction)?;
        self.fill(&format!("{thing}.{}", field.name), &[])
    }

    /// Where a thing is going, or with a negative number, behind its back.
    fn ahead_of_a_thing(&mut self) -> Option<Expression> {
        let (thing, sense) = self.simple_thing()?;
        let field = self.pick_word(&self.words.senses[sense].fields, Word::is_direction)?;
        self.with_number(&format!("({thing} + {thing}.{} * $)", field.name), &[], -2.0, 2.0)
    }

    fn condition_on_a_sense(&mut self, is_wanted: fn(Type) -> bool) -> Option<Expression> {
        let sense = self.pick_word(&self.words.senses, |word| is_wanted(word.ty))?;
        self.condition(&sense.name, sense)
    }

    fn condition_on_a_thing(&mut self) -> Option<Expression> {
        let (thing, sense) = self.simple_thing()?;
        self.condition_on_a_field(&thing, sense)
    }

    /// A choice that never changed may still be one that an action sets, so it is tried, but seldom.
    fn condition_on_a_field(&mut self, thing: &str, sense: usize) -> Option<Expression> {
        let takes_any = self.dice.chance(0.3);
        let is_apt =
            |field: &Word| field.values.varied() || (takes_any && matches!(field.ty, Type::Choice(_)));
        let field = self.pick_word(&self.words.senses[sense].fields, is_apt)?;
        self.condition(&format!("{thing}.{}", field.name), field)
    }

    fn condition(&mut self, subject: &str, word: &Word) -> Option<Expression> {
        match word.ty {
            Type::Bool => self.either([subject, &format!("not {subject}")], &[]),
            Type::Choice(_) => self
                .either([&format!("{subject} == $"), &format!("{subject} != $")], &[Slot::Option(word.ty)]),
            Type::Number if word.values.is_small_count() => {
                let comparison = self.dice.any(&["<", ">", "==", "!="]);
                let count = Expression::whole(word.values.draw(self.dice).round() as i32);
                Some(pattern(&format!("{subject} {comparison} $"), vec![count]))
            }
            Type::Number => {
                let comparison = if self.dice.chance(0.65) { "<" } else { ">" };
                let bound = Expression::number(word.values.draw(self.dice));
                Some(pattern(&format!("{subject} {comparison} $"), vec![bound]))
            }
            _ => None,
        }
    }

    fn presence(&mut self) -> Option<Expression> {
        let comes_and_goes =
            |word: &Word| matches!(word.ty, Type::Point | Type::Thing) && word.values.was_absent;
        let name = &self.pick_word(&self.words.senses, comes_and_goes)?.name;
        self.either([&format!("exists({name})"), &format!("not exists({name})")], &[])
    }

    /// Singles out some members of the team.
    pub fn role(&mut self) -> Option<Expression> {
        let mut role = self.knowing("number")?.either(["number % 3 == $", "number % 3 != $"], &[])?;
        role.parts.push(Expression::whole(self.dice.below(3) as i32));
        Some(role)
    }

    fn clock(&mut self) -> Option<Expression> {
        let mut clock = self.knowing("time")?.either(["time % $ < $", "time % $ > $"], &[])?;
        let period = self.dice.mostly_small(1.0, 60.0);
        clock.parts = vec![Expression::number(period), Expression::number(period * self.dice.unit())];
        Some(clock)
    }

    fn refusal(&mut self) -> Option<Expression> {
        let name = &self.dice.any(&self.words.actions).verb.name;
        self.either([&format!("refused({name})"), &format!("not refused({name})")], &[])
    }
}

/// Its slot is right for a guard, and [`Grower::grow`] sets that of anything else.
fn pattern(text: &str, parts: Vec<Expression>) -> Expression {
    Expression::new(Slot::Guard, text, parts)
}
