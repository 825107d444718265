//! What the language's own words take, give and mean.

use super::names::Namespace;
use super::names::Wanted::{self, Any, Key, List, Of};
use crate::Type::{self, Bool, Number, Places, Point, Thing};

const NUMBER: Wanted = Of(Number);
const PLACE: Wanted = Of(Point);
const NODE: Wanted = Wanted::Name(Namespace::Node);

/// The actions of every game, each with how it is used.
pub const BUILT_IN_ACTIONS: [(&str, &str); 2] =
    [("log", "log(\"TEXT\", VALUE, …)"), ("mark", "mark(PLACE) or mark(PLACES)")];

/// What a function of the language takes, and what it gives. For a list of places, a thing that it gives is a point.
pub(super) fn function_types(name: &str) -> (&'static [Wanted], Option<Type>) {
    let (parameters, result): (&[Wanted], _) = match name {
        "any" => (&[List], Bool),
        "count" => (&[List], Number),
        "nearest" | "farthest" => (&[List, PLACE], Thing),
        "lowest" | "highest" => (&[List, Key], Thing),
        "sum" | "mean" => (&[List, Key], Number),
        "at" => (&[List, NUMBER], Thing),
        "ring" => (&[PLACE, NUMBER, NUMBER], Places),
        "named" => (&[Any], Thing),
        "exists" => (&[Any], Bool),
        "first" => return (&[], None),
        "distance" | "length" | "dot" => (&[PLACE, PLACE], Number),
        "point" => (&[NUMBER, NUMBER], Point),
        "toward" | "direction" => (&[PLACE, PLACE, NUMBER], Point),
        "around" | "rotate" => (&[PLACE, NUMBER], Point),
        "chance" => (&[NUMBER], Bool),
        "succeeded" | "failed" | "running" => (&[NODE], Bool),
        "time_in" => (&[Wanted::Name(Namespace::State)], Number),
        "age" => (&[Wanted::Name(Namespace::Variable)], Number),
        "refused" => (&[Wanted::Name(Namespace::Command)], Bool),
        _ => (&[NUMBER; 3], Number),
    };
    (parameters, Some(result))
}

/// What a keyword, a function or another word of the language means. It is empty for any other word.
pub fn meaning_of(word: &str) -> &'static str {
    let found = MEANINGS.iter().find(|&&(known, _)| known == word);
    found.map_or("", |&(_, meaning)| meaning)
}

const MEANINGS: &[(&str, &str)] = &[
    ("brain", "Starts the file, and names the brain and its game."),
    ("state", "A state. While it is active, one of the states inside it is active too."),
    ("parallel", "A state whose children are all active at once."),
    ("initial", "Starts in this child, and not in the first."),
    ("when", "A rule that matches while its guard is true. Rules are tried from the top."),
    ("otherwise", "A rule that always matches."),
    ("after", "A rule that matches once its state has been active for that long."),
    ("on", "A rule that matches when that message or event arrives."),
    ("enter", "Runs these actions when the state is entered."),
    ("do", "Runs these actions: in a state on every think, and in a rule when that fires."),
    ("exit", "Runs these actions when the state is left."),
    ("best", "A rule that takes the option with the highest score."),
    ("score", "An option of a `best`. It needs a score above 0 to win."),
    ("margin", "An option whose target is active gains this much, which keeps an agent from dithering."),
    ("const", "A constant that you may want to tune."),
    ("var", "A variable, which keeps its value from one think to the next."),
    ("team", "A variable whose value is sent to the team when it is set."),
    (
        "let",
        "A name for an expression, which always has its present value. With parameters, it is a function.",
    ),
    ("choice", "A type of your own, with these options."),
    ("message", "A message of your own, to send with `tell` and hear with `on`."),
    ("behaviour", "A piece of tree with a name, for `run`."),
    ("sense", "Something that the agent knows. Only a brain with no game declares it."),
    ("field", "A field of things. Only a brain with no game declares it."),
    ("action", "Something that the agent can do. Only a brain with no game declares it."),
    ("query", "A question that your game answers. Only a brain with no game declares it."),
    ("sequence", "Takes its children in turn, and stops at the first that does not succeed."),
    ("selector", "Starts from its first child on every tick, and stops at the first that does not fail."),
    ("reactive", "A sequence that starts from its first child on every tick."),
    ("committed", "A selector that goes on from the child that was running."),
    ("all", "Ticks all its children. It fails if any fails, and succeeds when all have."),
    ("race", "Ticks all its children, and ends with the first that ends."),
    ("run", "Runs a behaviour."),
    ("if", "What it goes with counts only while the guard is true."),
    ("invert", "Swaps success and failure."),
    ("try", "Turns failure into success."),
    ("repeat", "Runs its child until that has succeeded so many times, and fails if it fails."),
    ("retry", "Runs its child until that has failed so many times, and succeeds if it succeeds."),
    ("timeout", "Halts its child and fails, once it has been running for that long."),
    ("cooldown", "After its child succeeds, it fails for that long."),
    ("check", "Succeeds if the guard is true, and otherwise fails."),
    ("keep", "Does the actions, and is always running."),
    ("wait", "Is running for that long, or until the guard is true, and then succeeds."),
    ("until", "The leaf is running until this guard is true, and then succeeds."),
    ("resume", "Enters the state, and goes back to those inside it that were active when it was left."),
    ("restart", "Enters the state afresh, even if it is already active."),
    ("set", "Changes a variable."),
    ("tell", "Sends a message, which reaches the teammates on the next tick."),
    ("in", "Whether that state is active."),
    ("where", "The things of the list that pass a test. `it` is the one being tested."),
    ("as", "A name of your own, in place of `it`."),
    ("settings", "The settings of the match."),
    ("it", "The thing or the place of the list that is being tested."),
    ("here", "Where the agent is."),
    ("none", "An absent value."),
    ("position", "Where the thing is."),
    ("log", "Shows values in the inspector. It never changes the match."),
    ("mark", "Draws places on the ground. It never changes the match."),
    ("any", "Whether the list has anything in it."),
    ("count", "How many things the list has."),
    ("nearest", "The one nearest to the agent, or to the place."),
    ("farthest", "The one farthest from the agent, or from the place."),
    ("lowest", "The one for which the number is lowest. `it` stands for each."),
    ("highest", "The one for which the number is highest. `it` stands for each."),
    ("sum", "The numbers added up. `it` stands for each thing."),
    ("mean", "The average of the numbers or the places. `it` stands for each thing."),
    ("at", "The one at that position in the list, counting from 0."),
    ("ring", "So many places, evenly spaced on a circle."),
    ("named", "The thing with that name."),
    ("exists", "Whether the value is present."),
    ("first", "The first of these that is present."),
    ("distance", "The distance in a straight line, from the agent or between two places."),
    ("point", "The point with that x and y."),
    ("toward", "The point so far along the line from the first place to the second."),
    ("around", "A random point within that distance of the place."),
    ("random", "A random number, from 0 to 1 or between the two."),
    ("chance", "True with that probability, from 0 to 1."),
    ("min", "The lower of the two."),
    ("max", "The higher of the two."),
    ("abs", "The number without its sign."),
    ("floor", "The number rounded down."),
    ("sqrt", "The square root."),
    ("pow", "The number to that power."),
    ("clamp", "The number between the two bounds that is nearest to the first."),
    ("ramp", "Goes in a straight line from 0 to 1, as the first number goes from the second to the third."),
    ("smooth", "A `ramp` with eased ends."),
    ("sin", "The sine of an angle."),
    ("cos", "The cosine of an angle."),
    ("length", "The length of a point."),
    ("direction", "The point of length 1 that points from the first place to the second."),
    ("dot", "The dot product of two points."),
    ("rotate", "The point turned by so many degrees, from the x axis towards the y axis."),
    ("succeeded", "Whether that node or behaviour had succeeded at the end of the last think."),
    ("failed", "Whether that node or behaviour had failed at the end of the last think."),
    ("running", "Whether that node or behaviour was running at the end of the last think."),
    ("time_in", "The seconds since that state was entered. It is absent while the state is not active."),
    ("age", "The seconds since that variable was last set."),
    ("refused", "Whether the game refused that action after the last think."),
];
