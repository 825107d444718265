//! The phrases that may end a step, in any order: `2 times`, `after 1s`, `within 2s`, `for 1s` and `at the end`.

use hivestate_sim::Ticks;

use super::words::{Words, trailing_when};
use super::{Times, When, Window};

#[derive(Default)]
pub(super) struct Endings {
    pub times: Option<Times>,
    pub window: Window,
    pub lasting: Option<Ticks>,
    pub when: Option<When>,
}

impl Endings {
    /// Takes all such phrases off the end of these words, and gives the rest.
    pub fn take_from<'a>(&mut self, mut words: Words<'a>) -> Result<Words<'a>, String> {
        while let Some(rest) = self.take_one(words)? {
            words = rest;
        }
        Ok(words)
    }

    fn take_one<'a>(&mut self, words: Words<'a>) -> Result<Option<Words<'a>>, String> {
        if self.when.is_none()
            && let Some((when, rest)) = trailing_when(words)
        {
            self.when = Some(when);
            return Ok(Some(rest));
        }
        if let Some((times, rest)) = trailing_count(words)? {
            if self.times.replace(times).is_some() {
                return Err("give one count, and write a second expectation for another".into());
            }
            return Ok(Some(rest));
        }
        let (rest, keyword, time) = match *words {
            [ref rest @ .., keyword @ ("after" | "within" | "for"), number, unit @ ("s" | "ms")] => {
                (rest, keyword, format!("{number}{unit}"))
            }
            [ref rest @ .., keyword @ ("after" | "within" | "for"), number, "second" | "seconds"] => {
                (rest, keyword, format!("{number}s"))
            }
            [ref rest @ .., keyword @ ("after" | "within" | "for"), time] => (rest, keyword, time.into()),
            _ => return Ok(None),
        };
        let ticks = parse_time(&time).ok_or(format!("`{time}` is not a time: write it as 1.5s or 200ms"))?;
        let slot = match keyword {
            "after" => &mut self.window.after,
            "within" => &mut self.window.within,
            _ => &mut self.lasting,
        };
        slot.get_or_insert(ticks);
        Ok(Some(rest))
    }
}

fn trailing_count<'a>(words: Words<'a>) -> Result<Option<(Times, Words<'a>)>, String> {
    let (count, before) = match *words {
        [ref before @ .., "once"] => (1, before),
        [ref before @ .., "twice"] => (2, before),
        // `time` is also a sense, as in `10 < time`.
        [.., number, "time"] if !number.starts_with(|letter: char| letter.is_ascii_digit()) => {
            return Ok(None);
        }
        [ref before @ .., number, "times" | "time"] => {
            let count = number.parse::<u32>();
            (count.map_err(|_| format!("`{number}` is not a count: write a whole number"))?, before)
        }
        _ => return Ok(None),
    };
    let (least, most, rest) = match *before {
        [.., "at", "least"] if count == 0 => return Err("`at least 0 times` is always true".into()),
        [ref rest @ .., "at", "least"] => (count, None, rest),
        [ref rest @ .., "at", "most"] | [ref rest @ .., "no", "more", "than"] => (0, Some(count), rest),
        [ref rest @ .., "more", "than"] => (count.saturating_add(1), None, rest),
        [ref rest @ .., "fewer" | "less", "than"] => {
            (0, Some(count.checked_sub(1).ok_or("`fewer than 0 times` is never true")?), rest)
        }
        [ref rest @ .., "exactly"] => (count, Some(count), rest),
        _ => (count, Some(count), before),
    };
    Ok(Some((Times { least, most }, rest)))
}

fn parse_time(text: &str) -> Option<Ticks> {
    let seconds = match text.strip_suffix("ms") {
        Some(number) => number.parse::<f32>().ok()? * 0.001,
        None => text.strip_suffix('s')?.parse().ok()?,
    };
    if seconds >= 0.0 { Some(Ticks::from_seconds(seconds)) } else { None }
}
