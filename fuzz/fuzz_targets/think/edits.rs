//! Random edits to a brain that have a fair chance of compiling.

use std::ops::Range;

use hivestate_sim::Dice;

const HEADS: [&str; 13] = [
    "sequence {",
    "selector {",
    "reactive sequence {",
    "committed selector {",
    "all {",
    "race {",
    "if chance(0.7) {",
    "invert {",
    "try {",
    "repeat 2 {",
    "retry 2 {",
    "timeout 1s {",
    "cooldown 1s {",
];

/// Takes a line, with the block that it opens if it does. That is deleted, copied, moved, wrapped or given another head.
pub fn edit(text: &str, dice: &mut Dice) -> String {
    let mut lines: Vec<_> = text.split('\n').collect();
    let block = block_at(&lines, dice.below(lines.len() as u32) as usize);
    let head = HEADS[dice.below(HEADS.len() as u32) as usize];
    let taken: Vec<_> = lines.drain(block.clone()).collect();
    let elsewhere = dice.below(lines.len() as u32 + 1) as usize;
    match dice.below(5) {
        0 => {}
        1 => insert(&mut lines, elsewhere, &taken),
        2 => {
            insert(&mut lines, block.start, &taken);
            insert(&mut lines, elsewhere, &taken);
        }
        3 if taken.len() > 1 => insert(&mut lines, block.start, &[&[head], &taken[1..]].concat()),
        _ => insert(&mut lines, block.start, &[&[head], &taken[..], &["}"]].concat()),
    }
    lines.join("\n")
}

fn insert<'a>(lines: &mut Vec<&'a str>, position: usize, new_lines: &[&'a str]) {
    lines.splice(position..position, new_lines.iter().copied());
}

fn block_at(lines: &[&str], start: usize) -> Range<usize> {
    let mut opened = 0;
    let mut closed = 0;
    for (position, line) in lines.iter().enumerate().skip(start) {
        opened += line.matches('{').count();
        closed += line.matches('}').count();
        if closed >= opened {
            return start..position + 1;
        }
    }
    start..lines.len()
}
