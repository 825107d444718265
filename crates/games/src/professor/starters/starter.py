"""Students who follow a professor on sight, and call their group to the place."""

#   hivestate play professor --mind FILE    run from them; a restart takes up your changes
#   hivestate run professor --mind FILE     see how long the autopilot lasts
#   hivestate reference professor           all that they can sense and do, as listed below too

from __future__ import annotations

from hivestate.professor import Agent, Start, Vector, play

THERE = 2
AROUND = 5


class Bot:
    uses_vectors = True  # Points add, subtract and scale.

    def __init__(self, start: Start) -> None:
        """Runs once for each match. What you keep in `self` lasts until it ends."""
        self.sightings: dict[float | None, Vector] = {}
        self.peeking: set[int] = set()

    def think(self, agents: list[Agent]) -> None:
        """Runs 30 times a second, with every student. A move lasts until you give another."""
        for me in agents:
            sighting = self.sightings.get(me.group)
            if sighting or me.arrived:
                self.peeking.discard(me.id)
            if me.professors:
                me.report("follow", f"I see {me.professors[0].name}")
                me.follow(me.professors[0])
                self.sightings[me.group] = me.professors[0].position
            elif sighting and (sighting - me.here).length > THERE:
                me.report("seek", "my group has seen a professor")
                me.move_to(sighting)
            elif sighting:
                me.report("peek", "the professor has gone, perhaps behind a wall")
                me.move_to(self.hiding_place(me))
                self.peeking.add(me.id)
                del self.sightings[me.group]
            elif me.id not in self.peeking:
                me.report("wander", "nobody knows where a professor is")
                me.wander()

    def hiding_place(self, me: Agent) -> Vector:
        """Of the places around a student that are out of its sight, the nearest on foot."""
        places = [me.here + Vector(AROUND, 0).rotated(degrees) for degrees in range(0, 360, 30)]
        # These questions wait, and all go in one batch when the first answer is read.
        in_sight = {place: me.ask_clear(place) for place in places}
        walks = {place: me.ask_walk(place) for place in places}
        hidden = [place for place in places if walks[place].answer and not in_sight[place].answer]
        return min(hidden, key=lambda place: walks[place].answer or 0, default=me.here)


if __name__ == "__main__":
    play(Bot)
