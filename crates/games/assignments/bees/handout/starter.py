"""Bees, in Python. Copy this file to mine.py, and make it do what brief.md asks."""

#   hivestate play bees --preset steering --mind mine.py
#     watch it; a restart takes up your changes
#   hivestate test tests --mind mine.py
#     run the open tests

from __future__ import annotations

from hivestate.bees import Agent, Start, play


class Bot:
    uses_vectors = True  # Points add, subtract and scale.

    def __init__(self, start: Start) -> None:
        """Runs once for each match. What you keep in `self` lasts until it ends."""
        self.settings = start.settings

    def think(self, agents: list[Agent]) -> None:
        """Runs 10 times a second, with every bee. A move lasts until you give another."""
        for me in agents:
            if me.flowers:
                # This pushes as hard as it can, and never brakes. Turn it into arrive.
                me.report("approach", "I see a flower")
                me.steer((me.flowers[0].position - me.here).unit() * self.settings["max_force"])


if __name__ == "__main__":
    play(Bot)
