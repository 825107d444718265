"""A bot whose agents do nothing yet."""

#   hivestate play GAME --OPTION FILE
#     watch it; a restart takes up your changes
#   hivestate reference GAME
#     all that it can sense and do, as listed below too

from __future__ import annotations

from hivestate.GAME import Agent, Start, play


class Bot:
    uses_vectors = True  # Points add, subtract and scale.

    def __init__(self, start: Start) -> None:
        """Runs once for each match. What you keep in `self` lasts until it ends."""

    def think(self, agents: list[Agent]) -> None:
        """Runs on each think, with the agents who are in play. An agent's methods give it commands."""
        for me in agents:
            me.report("idle", "it has nothing to do yet")


if __name__ == "__main__":
    play(Bot)
