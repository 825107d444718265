"""Joins a Ray cluster, or starts one that keeps to this machine."""

from __future__ import annotations

import atexit
import json
import os
import re
import shutil
import site
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ray
from ray._private import ray_constants, services

from ._native import Error

_SECONDS_TO_CONNECT = 10
_HOST_AND_PORT = re.compile(r"\[?(?P<host>[^\s/]+?)\]?:(?P<port>[0-9]{1,5})")
_HOME_VARIABLES = ("HOME", "USERPROFILE")
_USERS_HOME = "HIVESTATE_USERS_HOME"


def connect(address: str | None, **options: Any) -> None:
    """Takes what `ray.init` takes. It raises `Error` where that would raise anything, or wait for minutes."""
    if address in (None, "auto"):
        address = os.environ.get("RAY_ADDRESS") or address
    try:
        if address is not None and "://" in address:
            ray.init(address, **options)
        elif running := _running_cluster(address):
            _check_that_it_answers(running)
            ray.init(address, **options)
        else:
            _start_on_loopback(options)
    # Ray has no one type for this: it raises whatever its parser, its sockets or its client happen to raise.
    except Exception as cause:
        place = "on this machine" if address is None else f"at `{address}`"
        raise Error(f"cannot use Ray {place}: {cause}") from cause


def restore_home() -> None:
    """In a worker of a cluster that was started here, gives bots the user's own home folder."""
    os.environ.update(json.loads(os.environ.pop(_USERS_HOME, "{}")))


def _running_cluster(address: str | None) -> str | None:
    """The host and port that Ray would join, or `None` if it would start a cluster."""
    if address not in (None, "auto", "local"):
        _host_and_port(address)
    return services.canonicalize_bootstrap_address(address)  # type: ignore[arg-type]


def _host_and_port(address: str) -> tuple[str, int]:
    parts = _HOST_AND_PORT.fullmatch(address)
    if parts is None or not 0 < int(parts["port"]) < 2**16:
        raise ValueError("an address is `HOST:PORT`, `ray://HOST:PORT`, `auto` or `local`")
    return parts["host"], int(parts["port"])


def _check_that_it_answers(address: str) -> None:
    try:
        socket.create_connection(_host_and_port(address), _SECONDS_TO_CONNECT).close()
    except OSError as cause:
        raise ConnectionError(f"nothing answers at {address} ({cause.strerror or cause})") from cause


def _start_on_loopback(options: dict[str, Any]) -> None:
    """By default Ray listens on the network, where anybody could have it run code."""
    # Unless its home folder has this file, Ray asks the clouds' metadata servers where it is, even with statistics off.
    home = Path(tempfile.mkdtemp(prefix="hivestate-ray-"))
    atexit.register(_stop, home)
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    environment = {
        **dict.fromkeys(_HOME_VARIABLES, str(home)),
        _USERS_HOME: json.dumps({name: os.environ[name] for name in _HOME_VARIABLES if name in os.environ}),
        # Ray's processes must still find what `pip install --user` has installed.
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_USAGE_STATS_ENABLED": "0",
        # In spite of its name, this keeps Ray on loopback on Linux too.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    # This process read that last variable when it imported Ray, so it is told directly.
    was_enabled = ray_constants.ENABLE_RAY_CLUSTER
    ray_constants.ENABLE_RAY_CLUSTER = False
    try:
        with _variables(environment):
            ray.init("local", include_dashboard=False, **options)
    finally:
        ray_constants.ENABLE_RAY_CLUSTER = was_enabled


@contextmanager
def _variables(changes: dict[str, str]) -> Iterator[None]:
    earlier = {name: os.environ[name] for name in changes if name in os.environ}
    os.environ.update(changes)
    try:
        yield
    finally:
        for name in changes:
            os.environ.pop(name, None)
        os.environ.update(earlier)


def _stop(home: Path) -> None:
    ray.shutdown()
    shutil.rmtree(home, ignore_errors=True)
