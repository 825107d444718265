"""Bees who fly about until they see a flower, and take the pollen home."""

#   hivestate play bees --mind FILE    watch it; a restart takes up your changes
#   hivestate run bees --mind FILE     see how much they bring home
#   hivestate reference bees           all that they can sense and do, as listed below too

from __future__ import annotations

from hivestate.bees import Agent, Start, play


class Bot:
    uses_vectors = True  # Points add, subtract and scale.

    def __init__(self, start: Start) -> None:
        """Runs once for each match. What you keep in `self` lasts until it ends."""

    def think(self, agents: list[Agent]) -> None:
        """Runs 5 times a second, with every bee. A move lasts until you give another."""
        for me in agents:
            flower = me.flowers[0] if me.flowers else None
            if flower and flower.in_reach and not me.full:
                me.report("gather", f"{flower.name} has {flower.pollen} left")
                me.fly_to(flower)
                me.gather(flower)
            elif me.load > 0:
                me.report("return_home", f"I carry {me.load}")
                me.fly_to(me.hive)
                if me.at_hive:
                    me.deposit()
            elif flower:
                me.report("approach", f"I see {flower.name}")
                me.fly_to(flower)
            else:
                me.report("explore", "I see no flower")
                me.wander()


if __name__ == "__main__":
    play(Bot)
