"""The build backend that pip calls. It compiles the `hivestate` command, and has maturin pack that with the module.

The wheel holds the real program, since `autograder` packs a copy of the running program, and a tournament hashes it.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import maturin

Settings = Mapping[str, Any] | None

# A backend is run in the folder of `pyproject.toml`, which names this one's `data` as the wheel's.
STAGE = Path("../target/wheel-stage")
BUILD = ["build", "--release", "--locked"]

get_requires_for_build_wheel = maturin.get_requires_for_build_wheel
get_requires_for_build_editable = maturin.get_requires_for_build_editable


class UnsupportedOperation(Exception):
    """PEP 517 gives this name to the error of a backend that makes no source archive."""


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    with _prepared(config_settings) as for_maturin:
        return maturin.build_wheel(wheel_directory, for_maturin, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with _prepared(config_settings) as for_maturin:
        return maturin.build_editable(wheel_directory, for_maturin, metadata_directory)


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> NoReturn:
    raise UnsupportedOperation("the package is built from the whole repository, so ask for a wheel")


@contextmanager
def _prepared(settings: Settings) -> Iterator[Settings]:
    """Puts the command where maturin finds it, and gives maturin's settings.

    The folder is there only meanwhile, so that maturin on its own fails, and never packs an old command.
    """
    command = _compile_command(_is_page_required(settings))
    os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
    shutil.rmtree(STAGE, ignore_errors=True)
    scripts = STAGE / "data/scripts"
    scripts.mkdir(parents=True)
    try:
        shutil.copy(command, scripts)
        # By default it leaves a copy in `target/wheels`, where one with no page could be taken for a release.
        yield {"maturin.build-args": [*maturin.get_maturin_pep517_args(settings), "--out", str(STAGE / "wheels")]}
    finally:
        shutil.rmtree(STAGE)


def _is_page_required(settings: Settings) -> bool:
    page = (settings or {}).get("page", "optional")
    if page not in ("optional", "required"):
        sys.exit(f"error: the setting `page` is `optional` or `required`, and not `{page}`")
    return bool(page == "required")


def _compile_command(is_page_required: bool) -> Path:
    cargo = _find_cargo()
    arguments = [cargo, *BUILD, "--package", "hivestate", "--message-format=json-render-diagnostics"]
    environment = dict(os.environ)
    if not is_page_required and not _page_builds(cargo):
        print("warning: the page cannot be built, so the command will have none", file=sys.stderr)
        arguments.append("--no-default-features")
        environment["HIVESTATE_BUILT_BY_PIP"] = "1"
    built = subprocess.run(arguments, env=environment, stdout=subprocess.PIPE)
    if built.returncode != 0:
        sys.exit("error: cargo could not build the `hivestate` command")
    messages = [json.loads(line) for line in built.stdout.splitlines()]
    (executable,) = [message["executable"] for message in messages if message.get("executable")]
    return Path(executable)


def _page_builds(cargo: str) -> bool:
    """Trying also finds a Node that is too old, and an npm that cannot reach its registry."""
    return subprocess.run([cargo, *BUILD, "--package", "hivestate-page"]).returncode == 0


def _find_cargo() -> str:
    # Where there is no Rust, maturin asks for this package to fetch one. The command is built first, and needs it too.
    if "puccinialin" in maturin.get_requires_for_build_wheel():
        from puccinialin import setup_rust

        os.environ.update(setup_rust())
    cargo = shutil.which("cargo")
    if cargo is None:
        sys.exit("error: building Hivestate needs Rust, and `cargo` is not on the path. Install it, or use a wheel.")
    return cargo
