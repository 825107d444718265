"""A bot for the league: it searches the stands, waits at the cage, and sends a teammate to the plate.

With the package `hivestate` installed: hivestate play ctf --preset league --red league_bot.py
"""

from __future__ import annotations

from hivestate.ctf import Agent, Start, Vector, play


class Bot:
    uses_vectors = True

    def __init__(self, start: Start) -> None:
        # One program plays the whole team, so its agents share these with no need for messages.
        self.empty: set[Vector] = set()
        self.cage: Vector | None = None
        self.plate: Vector | None = None

    def think(self, agents: list[Agent]) -> None:
        if any(event.name == "flag_moved" and not event.ours for me in agents for event in me.events):
            self.forget()
        for me in agents:
            self.look(me)
        if self.cage and self.plate and agents[0].enemy_flag_home:
            self.open_cage(agents, self.cage, self.plate)
        else:
            self.search(agents)
        for me in agents:
            self.seize_chances(me)

    def forget(self) -> None:
        self.empty.clear()
        self.cage = None
        self.plate = None

    def look(self, me: Agent) -> None:
        # While their flag is away, even its own stand is empty.
        if me.enemy_flag_home:
            self.empty.update(me.empty_stands)
        if me.enemy_flag and me.enemy_flag_plate:
            self.cage = me.enemy_flag.position
            self.plate = me.enemy_flag_plate
        # The dead hear nothing, so the flag may have moved while the whole team was dead.
        if self.cage in self.empty or self.empty.issuperset(me.enemy_stands):
            self.forget()

    def search(self, agents: list[Agent]) -> None:
        """Each takes the nearest stand that nobody has seen empty, and that no teammate has taken."""
        unchecked = [stand for stand in agents[0].enemy_stands if stand not in self.empty]
        for me in agents:
            stand = min(unchecked, key=lambda stand: (stand - me.here).length, default=me.enemy_base)
            if stand and len(unchecked) > 1:
                unchecked.remove(stand)
            me.report("search", f"{len(self.empty)} stands are empty")
            me.move_to(stand)

    def open_cage(self, agents: list[Agent], cage: Vector, plate: Vector) -> None:
        """A plate works only while somebody else waits at the cage."""
        waiter = min(agents, key=lambda me: (cage - me.here).length)
        for me in agents:
            if me is waiter or me.enemy_cage_open:
                me.report("wait", "I am going to take their flag")
                me.move_to(cage)
            else:
                me.report("press", "a teammate is at the cage")
                me.move_to(plate)

    def seize_chances(self, me: Agent) -> None:
        """A later move replaces an earlier one."""
        me.attack(next((foe for foe in me.enemies if foe.in_range), None))
        flag = me.enemy_flag
        if me.has_flag:
            me.report("run_home", "I have their flag")
            me.move_to(me.own_base)
        elif flag and flag.visible and not flag.caged and not flag.carried:
            me.report("grab", "their flag is free")
            me.move_to(flag)
            me.collect(flag if flag.in_reach else None)


if __name__ == "__main__":
    play(Bot)
