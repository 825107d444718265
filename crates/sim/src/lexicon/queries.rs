//! The questions that minds may ask during a think.

use hivestate_brain::Type::{Bool, Number, Point};
use hivestate_brain::{Type, Value};

use super::{Answer, Lexicon};
use crate::{Game, Map, Percept};

/// The operations of a think's budget that a path takes. On the built-in levels it is about 1.5 µs.
const PATH_COST: u32 = 1000;
/// The operations that a line of sight takes. On the built-in levels it is about 0.13 µs.
const SIGHT_COST: u32 = 50;

impl<G: Game> Lexicon<G> {
    /// Declares a question. `answer` is given one value for each parameter, of its type. It must give the same answer
    /// whenever it is asked the same, since the inspector asks as well.
    ///
    /// `cost` is how many operations of a think's budget it takes. An operation is a few nanoseconds.
    pub fn query(
        &mut self,
        name: &str,
        parameters: &[(&str, Type)],
        result: Type,
        cost: u32,
        about: &str,
        answer: Answer<G>,
    ) {
        self.declare().add_query(name, parameters, result, cost, about);
        self.answers.push(answer);
    }

    /// Declares `walk`, `along` and `clear`. `map_of` is called once, at the start of a match. Minds in Rust get the
    /// same map from [`Percept::map`].
    pub fn map_queries(&mut self, map_of: fn(&G) -> Map) {
        self.map_of = map_of;
        self.query(
            "walk",
            &[("from", Point), ("to", Point)],
            Number,
            PATH_COST,
            "The length of the shortest way. It is absent if there is none, as from or to a point inside a wall.",
            walk,
        );
        self.query(
            "along",
            &[("from", Point), ("to", Point), ("distance", Number)],
            Point,
            PATH_COST,
            "The point that far along the shortest way, or else its end. It is absent if there is no way.",
            along,
        );
        self.query(
            "clear",
            &[("from", Point), ("to", Point)],
            Bool,
            SIGHT_COST,
            "No wall stands between the two, however far apart they are. A gap hides nothing.",
            clear,
        );
    }

    /// Gives the agents that are born on one side another map than that of [`map_queries`](Self::map_queries), as when
    /// they cannot take the links that the others can. `side` is its place in [`sides`](crate::GameInfo::sides).
    pub fn map_for_side(&mut self, side: usize, map_of: fn(&G) -> Map) {
        self.side_maps.retain(|&(other, _)| other != side);
        self.side_maps.push((side, map_of));
    }

    pub(crate) fn map_of(&self, game: &G) -> Map {
        (self.map_of)(game)
    }

    pub(crate) fn side_maps(&self, game: &G) -> impl Iterator<Item = (usize, Map)> {
        self.side_maps.iter().map(|&(side, map_of)| (side, map_of(game)))
    }
}

fn walk<G: Game>(percept: &Percept<G>, arguments: &[Value]) -> Value {
    let &[Value::Point(from), Value::Point(to)] = arguments else { return Value::Absent };
    percept.map().walk(from, to).into()
}

fn along<G: Game>(percept: &Percept<G>, arguments: &[Value]) -> Value {
    let &[Value::Point(from), Value::Point(to), Value::Number(how_far)] = arguments else {
        return Value::Absent;
    };
    percept.map().along(from, to, how_far).into()
}

fn clear<G: Game>(percept: &Percept<G>, arguments: &[Value]) -> Value {
    let &[Value::Point(from), Value::Point(to)] = arguments else { return Value::Absent };
    percept.map().clear(from, to).into()
}
