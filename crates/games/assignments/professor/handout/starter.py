"""Professor Please, in Python. Copy this file to mine.py, and make it do what brief.md asks."""

#   hivestate play professor --mind mine.py
#     watch it; a restart takes up your changes
#   hivestate test tests --mind mine.py
#     run the open tests

from __future__ import annotations

from hivestate.professor import Agent, Start, play


class Bot:
    uses_vectors = True  # Points add, subtract and scale.

    def __init__(self, start: Start) -> None:
        """Runs once for each match. What you keep in `self` lasts until it ends."""
        self.settings = start.settings

    def think(self, agents: list[Agent]) -> None:
        """Runs 30 times a second, with every student. A move lasts until you give another."""
        for me in agents:
            me.report("wander", "I know of no professor")
            me.wander()


if __name__ == "__main__":
    play(Bot)
