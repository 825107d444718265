//! Writes random brains that use every construct, and edits of them.

use std::ops::Range;

/// Each part of a brain is written from a seed of its own, so an edit can change one and leave the rest.
#[derive(Clone)]
pub struct Dice {
    state: u64,
    /// It is 0 for the brain as it was first written.
    edit: u64,
}

fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { state: mix(seed), edit: 0 }
    }

    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.state)
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.bits() as usize % end
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }

    fn is_edited_here(&mut self) -> bool {
        let place = self.bits();
        self.edit != 0 && mix(place ^ self.edit).is_multiple_of(14)
    }

    fn part(&mut self) -> Self {
        let change = if self.is_edited_here() { self.edit } else { 0 };
        Self { state: self.bits() ^ change, edit: self.edit }
    }

    /// One of some texts, which an edit may change by itself.
    fn word(&mut self, all: &[&'static str]) -> &'static str {
        self.part().pick(all)
    }

    /// An edit may add a line, drop one, or turn their order round.
    fn lines(&mut self, count: Range<usize>, line: impl Fn(&mut Self) -> String) -> String {
        let wanted = count.start + self.part().below(count.len());
        let mut lines: Vec<_> = (0..count.end).map(|_| line(&mut self.part()) + "\n").collect();
        lines.truncate(wanted);
        if self.is_edited_here() {
            lines.reverse();
        }
        lines.concat()
    }
}

const STATES: [&str; 6] = ["s0", "s1", "s2", "s3", "s4", "s5"];
const DURATIONS: [&str; 7] = ["0.3s", "0.3s", "1s", "random(0.1, 2)", "random(0.1, 2)", "n", "count_up % 2"];
const PLAIN_GUARDS: [&str; 10] = [
    "p",
    "not p",
    "q",
    "chance(0.3)",
    "roll < 0.5",
    "count_up % 3 == 0",
    "job == keeper",
    "in s2",
    "exists(foe)",
    "refused(say)",
];
const PLAIN_ACTIONS: [&str; 13] = [
    "say(count_up)",
    "say(random())",
    "say(n)",
    "set count_up = count_up + 1",
    "set odd = odd / 3 + n",
    "set flag = p",
    "set foe = highest(foes, random())",
    "set spot = around(here, settings.range)",
    "go(first(foe.position, spot))",
    "set job = keeper",
    "set job = scout, set temper = mood",
    "tell alarm(walk(spot))",
    "log(\"spare\", spare), feel(temper)",
];

/// What a brain may use. One that uses none of the optional parts keeps no memory for them.
struct Writer {
    guards: Vec<&'static str>,
    actions: Vec<&'static str>,
    has_trees: bool,
}

/// A brain for the game `field`. Each `edit` but 0 gives another edit of it.
pub fn brain_text(seed: u64, edit: u64) -> String {
    let dice = &mut Dice { state: mix(seed), edit: mix(edit) };
    let mut writer = Writer { guards: PLAIN_GUARDS.into(), actions: PLAIN_ACTIONS.into(), has_trees: false };
    let mut text = format!(
        "brain {} for field\nchoice role {{ {} }}\nmessage alarm(size: number)\n{}\n",
        dice.word(&["one", "s1"]),
        dice.word(&["keeper, scout", "scout, keeper", "raider, scout, keeper"]),
        dice.word(&[
            "var spare = 0",
            "var spare = n",
            "var spare = here",
            "var spare = mood",
            "const spare = 1"
        ]),
    );
    text += "var count_up = 0\nvar odd = 0.1\nvar flag: bool\nvar foe: thing\nvar spot: point\nvar job = scout\n\
        var temper: mood\nlet roll = random()\n";
    text += &writer.optional_parts(dice);
    text += &writer.body(&mut dice.part());
    let mut depth = 0;
    for name in STATES {
        let closes = dice.below(3).min(depth);
        depth = depth - closes + 1;
        text += &"}\n".repeat(closes);
        text += &format!("{} {name} {{\n", dice.word(&["state", "state", "state", "parallel"]));
        text += &writer.body(&mut dice.part());
    }
    text + &"}\n".repeat(depth)
}

impl Writer {
    /// Decides which are used, and gives their declarations.
    fn optional_parts(&mut self, dice: &mut Dice) -> String {
        let mut declarations = String::new();
        let is_plain = dice.one_in(8);
        let mut is_used = || !dice.part().one_in(4) && !is_plain;
        if is_used() {
            declarations += "var seen: places\n";
            self.actions.extend(["set seen = seen + ring(here, n, 13)", "go(at(seen, 1)), say(count(seen))"]);
        }
        if is_used() {
            declarations += "team var shared = 1\nteam var leader: role\n";
            self.actions.extend(["set shared = shared + n", "set leader = job", "say(shared)"]);
        }
        if is_used() {
            self.actions.extend(["say(age(count_up))", "say(age(spot))"]);
        }
        if is_used() {
            self.actions.extend(["say(time_in(s0))", "say(time_in(s3))"]);
        }
        if is_used() {
            self.has_trees = true;
            declarations += "behaviour errand(long: number) {\ndo say(long)\nwait long\n}\n";
            self.guards.extend(["succeeded(errand)", "running(errand)", "failed(errand)"]);
        }
        declarations
    }

    fn body(&self, dice: &mut Dice) -> String {
        let mut text = dice.lines(0..4, |dice| self.statement(dice));
        let trees = dice.lines(0..3, |dice| self.composite(dice, 2));
        if self.has_trees {
            text += &trees;
        }
        text
    }

    fn statement(&self, dice: &mut Dice) -> String {
        let guard = dice.word(&self.guards);
        let action = dice.word(&self.actions);
        let duration = dice.word(&DURATIONS);
        let target = format!("-> {} {}", dice.word(&["", "resume", "resume", "restart"]), dice.word(&STATES));
        match dice.below(11) {
            0 => format!("when {guard} and chance(0.2) {target}"),
            1 => format!("when {guard} for {duration} {target} do {action}"),
            2 => format!("after {duration} {target}"),
            3 => format!("after {duration} do {action}\nafter {duration} do say(2)"),
            4 => format!("on alarm(size) when size > 3 {target} do set odd = size"),
            5 => format!("on hit(damage) when {guard} {target}"),
            6 => format!("best {{\nmargin 0.3\nscore roll if q {target}\nscore n if {guard} do {action}\n}}"),
            7 => format!("enter {action}"),
            8 => format!("exit {action}"),
            _ => format!("do {action} if {guard}"),
        }
    }

    fn composite(&self, dice: &mut Dice, levels: usize) -> String {
        let head = dice.word(&[
            "sequence",
            "sequence",
            "selector",
            "reactive sequence",
            "committed selector",
            "all",
            "race",
        ]);
        format!("{head} {{\n{}}}", dice.lines(1..4, |dice| self.node(dice, levels)))
    }

    fn node(&self, dice: &mut Dice, levels: usize) -> String {
        let guard = dice.word(&self.guards);
        let action = dice.word(&self.actions);
        let duration = dice.word(&DURATIONS);
        let head = match dice.below(if levels == 0 { 8 } else { 17 }) {
            0 => return format!("check {guard}"),
            1 => return format!("do {action}"),
            2 => return format!("do {action} until {guard}"),
            3 => return format!("keep {action}"),
            4 | 5 => return format!("wait {duration}"),
            6 => return format!("wait until {guard}"),
            7 => return format!("run errand({duration})"),
            8 | 9 => return self.composite(dice, levels - 1),
            10 => format!("if {guard}"),
            11 => dice.word(&["invert", "try"]).into(),
            12 | 13 => dice.word(&["repeat 3", "repeat n", "retry 4"]).into(),
            14 => format!("timeout {duration}"),
            _ => format!("cooldown {duration}"),
        };
        format!("{head} {{\n{}}}", dice.lines(1..3, |dice| self.node(dice, levels - 1)))
    }
}
