//! Grows whole reflexes, and breeds new ones from old.

use std::collections::BTreeSet;

use hivestate_brain::{Type, Verb};
use hivestate_sim::Dice;

use super::expression::{Expression, Shape, Slot};
use super::grammar::{Grower, HEARD};
use super::reflex::{Line, Trigger};
use super::{Luck, Reflex, Words};

const MOST_LINES: usize = 24;
const LARGEST_LINE: usize = 40;

/// A change to a reflex, which may borrow from a mate, with its weight. It gives nothing if it does not apply.
type Mutation = (f32, fn(&mut Breeder, &mut Reflex, &Reflex) -> Option<()>);

const MUTATIONS: &[Mutation] = &[
    (28.0, |breeder, reflex, _| breeder.insert_line(reflex)),
    (10.0, |breeder, reflex, _| breeder.add_errand(reflex)),
    (8.0, |breeder, reflex, _| breeder.add_detour(reflex)),
    // It seldom applies.
    (15.0, |breeder, reflex, _| breeder.add_next_step(reflex)),
    (10.0, |breeder, reflex, _| breeder.take_line(reflex).map(drop)),
    (5.0, |breeder, reflex, _| breeder.move_line(reflex)),
    (4.0, |breeder, reflex, _| breeder.vary_a_copy(reflex)),
    (3.0, |breeder, reflex, _| breeder.change_action(reflex)),
    (15.0, |breeder, reflex, _| breeder.regrow_part(reflex)),
    (3.0, |breeder, reflex, _| breeder.build_on_part(reflex)),
    (9.0, |breeder, reflex, _| breeder.tune_constant(reflex)),
    (9.0, |breeder, reflex, _| breeder.add_guard(reflex)),
    (4.0, |breeder, reflex, _| breeder.remove_guard(reflex)),
    (5.0, |breeder, reflex, _| breeder.change_filter(reflex)),
    (1.5, |breeder, reflex, _| breeder.add_latch(reflex)),
    (6.0, |breeder, reflex, mate| breeder.borrow_line(reflex, mate)),
    (4.0, |breeder, reflex, mate| breeder.cross(reflex, mate)),
];

/// Makes reflexes out of a game's words.
pub struct Breeder<'a> {
    words: &'a Words,
    dice: Dice,
    /// The share of new expressions that keep to the plain forms. It starts high, since the first steps are plain ones.
    pub plainness: f32,
}

impl<'a> Breeder<'a> {
    pub fn new(words: &'a Words, dice: Dice) -> Self {
        Self { words, dice, plainness: 0.85 }
    }

    /// A random reflex: a few moves, and most of the actions that cost nothing to try.
    pub fn founder(&mut self) -> Reflex {
        let actions = &self.words.actions;
        let mut lines = Vec::new();
        for _ in 0..1 + self.dice.below(4) {
            let action = self.pick_action(|lasts| lasts);
            lines.extend(action.and_then(|action| self.line(action, Trigger::EveryThink)));
        }
        // The later of two moves wins, so the general cases go first.
        lines.sort_by_key(|line| !line.aims_at_a_fixed_place());
        if let Some(first) = lines.first_mut() {
            first.guards.clear();
        }
        for (position, action) in actions.iter().enumerate().filter(|(_, action)| !action.lasts) {
            for _ in 0..action.weight.clamp(1.0, 3.0).round() as u32 {
                if self.dice.chance(action.weight.min(1.8) / 2.0) {
                    lines.extend(self.line(position, Trigger::EveryThink));
                }
            }
        }
        let mut texts = BTreeSet::new();
        lines.retain(|line| texts.insert(line.to_string()));
        lines.truncate(MOST_LINES);
        Reflex { lines }
    }

    /// The parent with one change, or now and then with more.
    pub fn child(&mut self, parent: &Reflex, mate: &Reflex) -> Reflex {
        let mut child = parent.clone();
        loop {
            let mut changed = child.clone();
            let applies = self
                .dice
                .weighted(MUTATIONS, |&(weight, _)| weight)
                .and_then(|(_, mutation)| mutation(self, &mut changed, mate))
                .is_some();
            let fits = changed.lines.len() <= MOST_LINES
                && changed.lines.iter().all(|line| line.size() <= LARGEST_LINE);
            if applies && fits {
                child = changed;
                if !self.dice.chance(0.35) {
                    return child;
                }
            }
        }
    }

    fn pick_action(&mut self, is_wanted: fn(bool) -> bool) -> Option<usize> {
        let actions = &self.words.actions;
        let wanted: Vec<usize> =
            (0..actions.len()).filter(|&action| is_wanted(actions[action].lasts)).collect();
        self.dice.weighted(&wanted, |&action| actions[action].weight).copied()
    }

    fn trigger(&mut self) -> Trigger {
        let events = self.words.vocabulary.events();
        match self.dice.below(100) {
            0..7 if !events.is_empty() => {
                let event = self.dice.position(events.len());
                Trigger::Event(event, spell_event(&events[event]))
            }
            7..9 => Trigger::Held(Expression::number(self.dice.mostly_small(0.2, 10.0))),
            9 => Trigger::After(Expression::number(self.dice.mostly_small(0.2, 30.0))),
            _ => Trigger::EveryThink,
        }
    }

    fn line(&mut self, action: usize, trigger: Trigger) -> Option<Line> {
        let chosen = &self.words.actions[action];
        let mut line = Line {
            trigger,
            action: (action, chosen.verb.name.clone()),
            arguments: Vec::new(),
            guards: Vec::new(),
        };
        for (name, ty) in &chosen.verb.parameters {
            let argument = self.grower(&line).grow(slot_for(name, *ty))?;
            line.arguments.push(argument);
        }
        // A move to a place that is always there overrides every move above it, unless it has a guard.
        let mut wants_guard = self.dice.chance(match (chosen.lasts, line.aims_at_a_fixed_place()) {
            (true, true) => 0.95,
            (true, false) => 0.45,
            (false, _) if line.arguments.is_empty() => 0.5,
            (false, _) => 0.25,
        });
        let is_drawn = line.to_string().contains("random(") || line.to_string().contains("around(");
        if is_drawn && self.dice.chance(0.8) {
            let guard = self.grower(&line).now_and_then()?;
            line.guards.push(guard);
            wants_guard = self.dice.chance(0.3);
        }
        while wants_guard {
            let guard = self.grower(&line).grow(Slot::Guard)?;
            line.guards.push(guard);
            wants_guard = self.dice.chance(0.2);
        }
        Some(line).filter(|line| line.size() <= LARGEST_LINE)
    }

    fn grower(&mut self, line: &Line) -> Grower<'_> {
        let event = match line.trigger {
            Trigger::Event(event, _) => Some(&self.words.vocabulary.events()[event]),
            _ => None,
        };
        let (action, _) = line.action;
        let is_plain = self.dice.chance(self.plainness);
        Grower::new(self.words, &mut self.dice, &self.words.actions[action], event, is_plain)
    }

    fn any_line<'r>(&mut self, reflex: &'r mut Reflex) -> Option<&'r mut Line> {
        let position = self.dice.position(reflex.lines.len());
        reflex.lines.get_mut(position)
    }

    /// Any part of a line that passes a test.
    fn any_part<'r>(
        &mut self,
        line: &'r mut Line,
        test: fn(&Expression) -> bool,
    ) -> Option<&'r mut Expression> {
        let count = line.expressions_mut().map(|expression| expression.count(test)).sum();
        let mut position = self.dice.position(count);
        line.expressions_mut().find_map(|expression| expression.find(test, &mut position))
    }

    /// Late lines are the more likely, since an early move is often overridden.
    fn place_line(&mut self, reflex: &mut Reflex, line: Line) {
        let places = reflex.lines.len() + 1;
        reflex.lines.insert(self.dice.position(places).max(self.dice.position(places)), line);
    }

    fn insert_line(&mut self, reflex: &mut Reflex) -> Option<()> {
        let action = self.pick_action(|_| true)?;
        let trigger = self.trigger();
        let line = self.line(action, trigger)?;
        self.place_line(reflex, line);
        Some(())
    }

    /// A line of the commonest action that takes a place, with no argument or guard yet.
    fn bare_move(&self) -> Option<Line> {
        let actions = self.words.actions.iter().enumerate();
        let moves = actions.filter(|(_, action)| action.lasts && takes_a_place(&action.verb));
        let (position, action) = moves.max_by(|(_, one), (_, other)| one.weight.total_cmp(&other.weight))?;
        let action = (position, action.verb.name.clone());
        Some(Line { trigger: Trigger::EveryThink, action, arguments: Vec::new(), guards: Vec::new() })
    }

    /// Adds a move to a known place while some sense is true or is not, or else a post for one member of a team.
    fn add_errand(&mut self, reflex: &mut Reflex) -> Option<()> {
        let mut line = self.bare_move()?;
        let has_posts = self.words.vocabulary.senses().iter().any(|sense| sense.ty == Type::Places);
        if has_posts && self.words.has_sense("number") && self.dice.chance(0.5) {
            line.arguments = vec![self.grower(&line).post()?];
            line.guards = vec![self.grower(&line).role()?];
        } else {
            line.arguments = vec![self.grower(&line).known_place()?];
            line.guards = vec![self.grower(&line).fact()?];
        }
        self.place_line(reflex, line);
        Some(())
    }

    /// Adds a move to a thing that is near.
    fn add_detour(&mut self, reflex: &mut Reflex) -> Option<()> {
        let mut line = self.bare_move()?;
        line.arguments = vec![self.grower(&line).thing_nearby()?];
        if self.dice.chance(0.4) {
            line.guards = vec![self.grower(&line).grow(Slot::Guard)?];
        }
        reflex.lines.insert(self.dice.position(reflex.lines.len() + 1), line);
        Some(())
    }

    /// Adds something to do on getting to where a move leads.
    fn add_next_step(&mut self, reflex: &mut Reflex) -> Option<()> {
        let actions = &self.words.actions;
        let position = self.dice.position(reflex.lines.len());
        let first = reflex.lines.get(position)?;
        let place = first.arguments.first().filter(|argument| argument.slot == Slot::Place)?;
        let action = self.dice.position(actions.len());
        let mut next = self.line(action, first.trigger.clone()).filter(|_| actions[action].lasts)?;
        if takes_a_place(&actions[action].verb) && self.dice.chance(0.4) {
            next.arguments = vec![self.grower(&next).all_round()?];
        }
        let near = Expression::number(self.dice.mostly_small(0.01, 0.12) * self.words.extent);
        next.guards.clone_from(&first.guards);
        next.guards.push(Expression::new(Slot::Guard, "distance($) < $", vec![place.clone(), near]));
        reflex.lines.insert(position + 1, next);
        Some(())
    }

    fn take_line(&mut self, reflex: &mut Reflex) -> Option<Line> {
        if reflex.lines.is_empty() {
            return None;
        }
        Some(reflex.lines.remove(self.dice.position(reflex.lines.len())))
    }

    fn move_line(&mut self, reflex: &mut Reflex) -> Option<()> {
        let line = self.take_line(reflex)?;
        reflex.lines.insert(self.dice.position(reflex.lines.len() + 1), line);
        Some(())
    }

    /// Adds a line that is a special case of another, or that does something else at the same times.
    fn vary_a_copy(&mut self, reflex: &mut Reflex) -> Option<()> {
        let mut copy = Reflex { lines: vec![self.any_line(reflex)?.clone()] };
        if self.dice.chance(0.5) {
            self.change_action(&mut copy)?;
        } else {
            self.regrow_part(&mut copy)?;
            self.add_guard(&mut copy)?;
        }
        self.place_line(reflex, copy.lines.pop()?);
        Some(())
    }

    fn change_action(&mut self, reflex: &mut Reflex) -> Option<()> {
        let line = self.any_line(reflex)?;
        let action = self.pick_action(|_| true)?;
        *line = Line { guards: line.guards.clone(), ..self.line(action, line.trigger.clone())? };
        Some(())
    }

    fn regrow_part(&mut self, reflex: &mut Reflex) -> Option<()> {
        let line = self.any_line(reflex)?;
        let original = line.clone();
        let part = self.any_part(line, |part| part.slot != Slot::Constant)?;
        *part = self.grower(&original).grow(part.slot)?;
        Some(())
    }

    /// Makes a part into a piece of a larger one, as `own_base` in `toward(own_base, enemy_base, 5)`.
    fn build_on_part(&mut self, reflex: &mut Reflex) -> Option<()> {
        let line = self.any_line(reflex)?;
        let original = line.clone();
        let part = self.any_part(line, |part| part.slot != Slot::Constant)?;
        for _ in 0..20 {
            let mut larger = self.grower(&original).grow(part.slot)?;
            if let Some(piece) = larger.parts.iter_mut().find(|piece| piece.slot == part.slot) {
                piece.clone_from(part);
                *part = larger;
                return Some(());
            }
        }
        None
    }

    fn tune_constant(&mut self, reflex: &mut Reflex) -> Option<()> {
        let line = self.any_line(reflex)?;
        let constant = self.any_part(line, |part| part.slot == Slot::Constant)?;
        let goes_up = self.dice.chance(0.5);
        let factor = self.dice.mostly_small(1.15, 2.5);
        *constant = match constant.shape {
            Shape::Number(number) => {
                Expression::number(if goes_up { number * factor } else { number / factor })
            }
            Shape::Whole(number) => Expression::whole(if goes_up { number + 1 } else { (number - 1).max(0) }),
            Shape::Pattern(_) | Shape::List(..) => return None,
        };
        Some(())
    }

    fn add_guard(&mut self, reflex: &mut Reflex) -> Option<()> {
        let line = self.any_line(reflex)?;
        let guard = self.grower(line).grow(Slot::Guard)?;
        line.guards.push(guard);
        Some(())
    }

    fn remove_guard(&mut self, reflex: &mut Reflex) -> Option<()> {
        let line = self.any_line(reflex).filter(|line| !line.guards.is_empty())?;
        line.guards.remove(self.dice.position(line.guards.len()));
        Some(())
    }

    /// Adds a test to the `where` of a list, or takes one away.
    fn change_filter(&mut self, reflex: &mut Reflex) -> Option<()> {
        let line = self.any_line(reflex)?;
        let original = line.clone();
        let things = self.any_part(line, |part| part.slot == Slot::Things)?;
        let Shape::List(list, _) = things.shape else { return None };
        if !things.parts.is_empty() && self.dice.chance(0.3) {
            things.parts.remove(self.dice.position(things.parts.len()));
        } else {
            things.parts.push(self.grower(&original).grow(Slot::Test(list))?);
        }
        Some(())
    }

    /// An action that sets a sense, as `set_mood` does, is a little memory. It takes three lines to use it: one that
    /// sets it, one that sets it back, and one that depends on it. They would hardly ever come together by chance.
    fn add_latch(&mut self, reflex: &mut Reflex) -> Option<()> {
        let words = self.words;
        let (action, sense) = words.actions.iter().enumerate().find_map(|(position, action)| {
            let [(_, ty @ Type::Choice(_))] = action.verb.parameters[..] else { return None };
            Some((position, words.senses.iter().find(|sense| sense.ty == ty)?))
        })?;
        let mut setters = Vec::new();
        for _ in 0..2 {
            let trigger = self.trigger();
            let mut setter = self.line(action, trigger)?;
            setter.guards = vec![self.grower(&setter).grow(Slot::Guard)?];
            setters.push(setter);
        }
        let is_set =
            Expression::new(Slot::Guard, &format!("{} == $", sense.name), setters[1].arguments.clone());
        if self.dice.chance(0.5) {
            self.any_line(reflex)?.guards.push(is_set);
        } else {
            let action = self.pick_action(|lasts| lasts)?;
            let line = self.line(action, Trigger::EveryThink)?;
            self.place_line(reflex, Line { guards: vec![is_set], ..line });
        }
        reflex.lines.append(&mut setters);
        Some(())
    }

    fn borrow_line(&mut self, reflex: &mut Reflex, mate: &Reflex) -> Option<()> {
        let line = self.dice.weighted(&mate.lines, |line| f32::from(!reflex.lines.contains(line)))?;
        self.place_line(reflex, line.clone());
        Some(())
    }

    /// Keeps the lines that both have, and half of the others, each about as far down as it was.
    fn cross(&mut self, reflex: &mut Reflex, mate: &Reflex) -> Option<()> {
        let mut kept = Vec::new();
        for (position, line) in reflex.lines.iter().enumerate() {
            if mate.lines.contains(line) || self.dice.chance(0.6) {
                kept.push((position * mate.lines.len(), line.clone()));
            }
        }
        for (position, line) in mate.lines.iter().enumerate() {
            if !reflex.lines.contains(line) && self.dice.chance(0.6) {
                kept.push((position * reflex.lines.len(), line.clone()));
            }
        }
        kept.sort_by_key(|&(depth, _)| depth);
        reflex.lines = kept.into_iter().map(|(_, line)| line).collect();
        Some(())
    }
}

pub(super) fn slot_for(parameter: &str, ty: Type) -> Slot {
    match ty {
        Type::Bool => Slot::Guard,
        Type::Point if parameter == "direction" => Slot::Direction,
        Type::Point => Slot::Place,
        Type::Thing => Slot::Thing,
        Type::Choice(_) => Slot::Option(ty),
        _ => Slot::Constant,
    }
}

fn takes_a_place(action: &Verb) -> bool {
    matches!(&action.parameters[..], [(name, ty)] if slot_for(name, *ty) == Slot::Place)
}

pub(super) fn spell_event(event: &Verb) -> String {
    let values: Vec<_> = event.parameters.iter().map(|(name, _)| format!("{HEARD}{name}")).collect();
    if values.is_empty() { event.name.clone() } else { format!("{}({})", event.name, values.join(", ")) }
}
