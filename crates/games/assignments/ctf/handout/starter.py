"""Capture the flag, in Python. Copy this file to mine.py, and make it do what brief.md asks."""

#   hivestate play ctf --red mine.py
#     watch it; a restart takes up your changes
#   hivestate test tests --mind mine.py
#     run the open tests

from __future__ import annotations

from hivestate.ctf import Agent, Start, play


class Bot:
    uses_vectors = True  # Points add, subtract and scale.

    def __init__(self, start: Start) -> None:
        """Runs once for each match. What you keep in `self` lasts until it ends."""
        self.settings = start.settings

    def think(self, agents: list[Agent]) -> None:
        """Runs 30 times a second, with the fighters who are alive. A move lasts until you give another."""
        for me in agents:
            me.report("advance", "I have nothing better to do")
            me.move_to(me.enemy_flag_stand)


if __name__ == "__main__":
    play(Bot)
