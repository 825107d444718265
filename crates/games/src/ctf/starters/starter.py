"""A team of raiders, who fight what is in the way and go after a thief."""

#   hivestate play ctf --red FILE      watch it; a restart takes up your changes
#   hivestate compare FILE classic     find out which is the better
#   hivestate reference ctf            all that it can sense and do, as listed below too

from __future__ import annotations

from hivestate.ctf import Agent, Start, Thing, Vector, play

HURT = 50
NEAR = 5
LEAD_SECONDS = 0.2


class Bot:
    uses_vectors = True  # Points add, subtract and scale.

    def __init__(self, start: Start) -> None:
        """Runs once for each match. What you keep in `self` lasts until it ends."""
        self.thief: Thing | None = None

    def think(self, agents: list[Agent]) -> None:
        """Runs 30 times a second, with the agents who are alive. A move lasts until you give another."""
        self.thief = next((foe for me in agents for foe in me.enemies if foe.has_flag), None)
        for me in agents:
            self.move(me)
            self.use_hands(me)

    def move(self, me: Agent) -> None:
        attacker = next((event.by for event in me.events if event.name == "hit"), None)
        foe = attacker or (me.enemies[0] if me.enemies else None)
        item = me.items[0] if me.items and me.free_slots > 0 else None
        detour = me.walk(item)  # On foot, round the walls. It is None if there is no item, or no way to it.
        if me.has_flag:
            me.report("run_home", "I have their flag")
            me.move_to(me.own_base)
        elif self.thief:
            me.report("hunt", f"{self.thief.name} has our flag")
            velocity = self.thief.velocity or Vector(0, 0)
            me.move_to(self.thief.position + velocity * LEAD_SECONDS)
        elif foe and foe.distance < NEAR:
            me.report("fight", f"{foe.name} is {foe.distance:.1f} away")
            me.pursue(foe)
        elif item and detour is not None and detour < NEAR:
            me.report("fetch", f"{item.name} is on the way")
            me.move_to(item)
        else:
            me.report("raid", "nobody is near")
            me.move_to(me.enemy_flag or me.enemy_flag_stand)

    def use_hands(self, me: Agent) -> None:
        """These need no change of course."""
        in_range = [foe for foe in me.enemies if foe.in_range]
        me.attack(min(in_range, key=lambda foe: foe.hp or 0, default=None))
        me.collect(next((it for it in me.collectables if it.in_reach and not it.ours), None))
        if me.kits > 0 and me.hp < HURT:
            me.use("kit")
        if me.power_ups > 0 and in_range and not me.powered:
            me.use("power_up")


if __name__ == "__main__":
    play(Bot)
