//! Trees and scores in each command.

mod diagnose;
mod diagram;
mod scenarios;
mod trace;
mod why;

pub const RAIDER: &[u8] = b"brain raider for ctf

behaviour grab(what: thing) {
  do pursue(what) until what.in_reach
  do collect(what)
}

selector {
  if has_flag {
    keep move_to(own_base)
  }
  if hp < 50 {
    cooldown 10s {
      timeout 4s { run grab(nearest(known_items)) }
    }
  }
  sequence raid {
    do move_to(enemy_flag_stand) until exists(enemy_flag)
    run grab(enemy_flag)
  }
}";

const CHOOSER: &[u8] = b"brain chooser for ctf
best {
  margin 0.1
  score ramp(hp, 60, 20) * 2 -> hide
  score 0.6 if exists(nearest(enemies)) -> fight
  score 0.5 * ramp(hp, 0, 100) -> roam
  score 0.2 * ramp(time, 0, 2) do stop
}
state roam {
  sequence stroll {
    do log(\"hp is\", hp), mark(own_base)
    keep move_to(highest(ring(here, 3, 4) where it.y > here.y - 1, it.x))
  }
}
state fight { selector { keep attack(nearest(enemies)) } }
state hide {}";
