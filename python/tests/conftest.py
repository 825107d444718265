import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BINARY = os.environ.get("HIVESTATE", ROOT / "target/release/hivestate")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def cli():
    """Runs the real binary, and gives what it prints."""

    def run(line):
        printed = subprocess.run([BINARY, *line.split()], stdout=subprocess.PIPE, check=True, text=True).stdout
        return json.loads(printed) if "--json" in line else printed

    return run
