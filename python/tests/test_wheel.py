import json
import os
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

SCRIPT = """import json, hivestate
print(json.dumps(hivestate.Match("ctf", seed=4, blue="veteran").run()))
try:
    hivestate.parallel_env("ctf")
except ModuleNotFoundError as error:
    print(error)"""


@pytest.mark.skipif("HIVESTATE_WHEEL" not in os.environ, reason="`cargo xtask test` builds the wheel")
def test_the_wheel_alone_plays_the_same_match_as_the_command_line_and_names_the_extra_that_it_lacks(cli):
    wheel = os.environ["HIVESTATE_WHEEL"]
    venv.create("clean")
    python = Path("clean/Scripts/python.exe" if os.name == "nt" else "clean/bin/python").absolute()
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "--no-index", wheel], check=True)
    result, advice = subprocess.check_output([python, "-I", "-c", SCRIPT], text=True).splitlines()
    assert "-abi3-" in wheel and "hivestate[pettingzoo]" in advice
    assert any(name.endswith("LICENSE-MIT") for name in zipfile.ZipFile(wheel).namelist())
    assert json.loads(result) == cli("run ctf --seed 4 --blue veteran --json")
