"""A tournament on a Ray cluster: `python -m hivestate.cluster DIR --out DIR`."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from . import _native
from ._extras import needing
from ._setup import Path, Settings, listed, set_up, whole

with needing("ray"):
    import ray

    from ._ray_connection import connect, restore_home

__all__ = ["tournament"]

_TRIES_AFTER_A_LOST_WORKER = 20
_MOST_MILLISECONDS = 2**32 - 1


def tournament(
    folder: Path,
    out: Path,
    *,
    roster: Path | None = None,
    aliases: bool = False,
    matches: int = 16,
    seed: int = 0,
    seconds: float | None = None,
    levels: Sequence[Path] = (),
    walls: Sequence[str] = (),
    scale: float | None = None,
    preset: str | None = None,
    config: Path | None = None,
    settings: Settings | None = None,
    sandbox: bool = False,
    memory_mib: int = 512,
    start_ms: int | None = None,
    think_ms: int | None = None,
    bank_ms: int | None = None,
    retry_forfeits: bool = False,
    progress: Callable[[int, int], object] = lambda played, total: None,
) -> dict[str, Any]:
    """Does what `hivestate tournament` does, on the cluster of `ray.init`, and gives what its `--json` prints."""
    levels = listed(levels)
    first_level = levels[0] if levels else None
    setup = set_up("ctf", seed, seconds, first_level, walls, scale, preset, config, settings)
    times = [
        _milliseconds("start_ms", start_ms),
        _milliseconds("think_ms", think_ms),
        _milliseconds("bank_ms", bank_ms),
    ]
    sandbox_mib = whole("memory_mib", memory_mib, 16, 2**32 - 1) if sandbox else None
    limits = (sandbox_mib, times)
    matches = whole("matches", matches, 1, 1_000_000)
    with closing(_native.Tournament(setup, folder, out, matches, levels, limits, (roster, aliases))) as opened:
        # The remarks have names in them, so with aliases they are only in the key.
        if not aliases:
            for remark in opened.remarks():
                logging.getLogger("hivestate").warning(remark)
        if retry_forfeits:
            opened.forget_forfeits()
        _play_all(opened, progress)
        table: dict[str, Any] = json.loads(opened.finish())
        return table


def _milliseconds(name: str, value: int | None) -> int | None:
    return None if value is None else whole(name, value, 0, _MOST_MILLISECONDS)


def _play_all(opened: _native.Tournament, progress: Callable[[int, int], object]) -> None:
    """Only this process writes to the database, and it takes a result once, however often Ray had to play it."""
    if not ray.is_initialized():
        connect(None)
    play = ray.remote(_play).options(num_cpus=1, max_retries=_TRIES_AFTER_A_LOST_WORKER)
    total = opened.missing()
    under_way: list[ray.ObjectRef[bytes]] = []
    try:
        for played in range(total):
            # Two tasks for each core keep the cores busy and show an autoscaler the demand, yet take little memory.
            room = 2 * max(1, int(ray.cluster_resources().get("CPU", 0)))
            while len(under_way) < room and (task := opened.next_task()):
                under_way.append(play.remote(task))
            [done], under_way = ray.wait(under_way)
            opened.commit(ray.get(done))
            progress(played + 1, total)
    finally:
        for unfinished in under_way:
            ray.cancel(unfinished, force=True)


def _play(task: bytes) -> bytes:
    restore_home()
    return _native.play_task(task)


if __name__ == "__main__":
    from ._cluster_command import main

    main()
