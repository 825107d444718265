"""Students who follow a professor on sight, and call their group to the place."""

#   hivestate play professor --mind FILE    run from them; a restart takes up your changes
#   hivestate run professor --mind FILE     see how long the autopilot lasts
#   hivestate reference professor           all that they can sense and do, as listed below too

from __future__ import annotations

import math

from hivestate.professor import Agent, Point, Start, play

THERE = 2


class Bot:
    def __init__(self, start: Start) -> None:
        """Runs once for each match. What you keep in `self` lasts until it ends."""
        self.sightings: dict[float | None, Point] = {}

    def think(self, agents: list[Agent]) -> None:
        """Runs 30 times a second, with every student. A move lasts until you give another."""
        for me in agents:
            sighting = self.sightings.get(me.group)
            if me.professors:
                me.report("follow", f"I see {me.professors[0].name}")
                me.follow(me.professors[0])
                self.sightings[me.group] = me.professors[0].position
            elif sighting and math.dist(me.here, sighting) > THERE:
                me.report("seek", "my group has seen a professor")
                me.move_to(sighting)
            else:
                me.report("wander", "nobody knows where a professor is")
                me.wander()
                self.sightings.pop(me.group, None)


if __name__ == "__main__":
    play(Bot)
