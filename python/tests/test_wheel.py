"""The wheel, alone in a new virtual environment. The release workflow runs this file on each system."""

import filecmp
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import urllib.request
import venv
import zipfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

import pytest
from conftest import BINARY

WHEEL = os.environ.get("HIVESTATE_WHEEL", "")
pytestmark = pytest.mark.skipif(not WHEEL, reason="`cargo xtask test` builds the wheel")
unix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has neither these signals nor such names")

SCRIPT = """import json, hivestate
print(json.dumps(hivestate.Match("ctf", seed=4, blue="veteran").run()))
try:
    hivestate.parallel_env("ctf")
except ModuleNotFoundError as error:
    print(error)"""


@dataclass
class Installation:
    python: Path
    command: Path
    # Its path has only the virtual environment, and so no Rust and no Node.
    environment: dict[str, str]


def make_environment(folder):
    """Gives its Python."""
    venv.create(folder)
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(python, *options):
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--no-index", "--no-compile"]
    subprocess.run([*pip, *options, WHEEL], check=True, env={**os.environ, "PATH": str(python.parent)})


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    python = make_environment(tmp_path_factory.mktemp("clean") / "with a space")
    install(python)
    return Installation(python, python.with_stem("hivestate"), {**os.environ, "PATH": str(python.parent)})


@pytest.fixture(params=["hivestate", "python -m hivestate"])
def start(request, installed):
    """Starts the command in each of the two ways, and sees that it has ended afterwards."""
    program = [installed.command] if request.param == "hivestate" else [installed.python, "-m", "hivestate"]

    @contextmanager
    def start(*words):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen([*program, *words], env=installed.environment, **pipes) as process:
            try:
                yield process
            finally:
                if os.name == "nt" and process.poll() is None:
                    # There the command is a child of Python's.
                    subprocess.run(["taskkill", "/f", "/t", "/pid", str(process.pid)])
                process.kill()

    return start


def assert_ends_as_the_binary(start, words, status, given=b""):
    expected = subprocess.run([BINARY, *words], input=given, capture_output=True)
    with start(*words) as process:
        assert process.communicate(given) == (expected.stdout, expected.stderr)
    assert process.returncode == expected.returncode == status


def fetch(address):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=60) as response:
        return response.read().decode()


def test_the_module_plays_the_same_match_as_the_binary_and_names_the_extra_that_it_lacks(installed, cli):
    printed = subprocess.check_output([installed.python, "-I", "-c", SCRIPT], env=installed.environment, text=True)
    result, advice = printed.splitlines()
    assert "-abi3-" in WHEEL and "hivestate[pettingzoo]" in advice
    assert any(name.endswith("LICENSE-MIT") for name in zipfile.ZipFile(WHEEL).namelist())
    assert json.loads(result) == cli("run ctf --seed 4 --blue veteran --json")


def test_the_command_is_the_binary_itself(installed):
    """So `autograder` packs a program that needs no Python, and either resumes what the other has begun."""
    assert filecmp.cmp(installed.command, BINARY, shallow=False)


@pytest.mark.skipif("manylinux" not in WHEEL, reason="only such a wheel names a C library")
def test_the_command_needs_no_newer_c_library_than_the_wheels_name_says(installed):
    needed = re.findall(rb"\0GLIBC_2\.(\d+)", installed.command.read_bytes())
    promised = re.findall(r"manylinux_2_(\d+)", Path(WHEEL).name)
    assert max(map(int, needed)) <= min(map(int, promised))


def test_a_match_has_the_same_hash_as_the_binarys(start, cli):
    line = "run ctf --seed 4 --blue veteran --json"
    with start(*line.split()) as process:
        printed, _ = process.communicate()
    assert json.loads(printed)["hash"] == cli(line)["hash"]


def test_the_page_is_served_with_its_scripts_and_licence_notices(start):
    with start("play", "--no-open", "--port", "0", "--json") as process:
        address = json.loads(process.stdout.readline())["address"]
        page = fetch(address)
        assets = re.findall(r'"([^"]*assets/[^"]+)"', page)
        assert any(asset.endswith(".js") for asset in assets)
        for asset in assets:
            assert fetch(urljoin(address, asset))
        assert "preact" in fetch(urljoin(address, "licenses.txt"))


def test_a_bot_runs_with_the_environments_python_and_can_import_the_package(start, cli):
    cli("new ctf bot.py")
    Path("importer.py").write_text(
        "import pathlib, runpy, hivestate.ctf\n"
        "pathlib.Path(__file__).with_name('found').write_text(hivestate.ctf.__file__)\n"
        "runpy.run_path(str(pathlib.Path(__file__).with_name('bot.py')), run_name='__main__')\n"
    )
    line = "run ctf --seconds 2 --no-timeout --json --red"
    with start(*line.split(), "importer.py") as process:
        printed, _ = process.communicate()
    assert json.loads(printed)["hash"] == cli(f"{line} bot.py")["hash"]
    assert "with a space" in Path("found").read_text()


@pytest.mark.parametrize(
    ("line", "status"),
    [("--help", 0), ("check --strict idle.brain", 1), ("run chess", 2), ("run ctf --sead 1", 2)],
)
def test_the_output_and_the_exit_status_are_the_binarys(start, line, status):
    Path("idle.brain").write_text("brain idle for ctf\nlet unused = 1\nstate idle { do move_to(own_base) }\n")
    assert_ends_as_the_binary(start, line.split(), status)


def test_standard_input_reaches_the_command(start):
    assert_ends_as_the_binary(start, ["path", "courtyard"], 0, given=b"2 2 20 10\r\n")


@unix_only
def test_an_argument_need_not_be_utf_8(start):
    assert_ends_as_the_binary(start, ["check", b"caf\xe9.brain"], 2)


def test_a_reader_that_leaves_is_no_error(start):
    with start("path", "courtyard") as process:
        process.stdout.close()
        process.stdin.write(b"2 2 20 10\n")
        process.stdin.close()
        assert process.stderr.read() == b""
        assert process.wait() == 0


@unix_only
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_it_dies_of_ctrl_c_and_of_kill_with_no_traceback(start, sent):
    with start("play", "--no-open", "--port", "0") as process:
        assert b"Ctrl-C" in process.stderr.readline()
        process.send_signal(sent)
        # The pipes end only when no process is left that holds them.
        assert process.stderr.read() == b""
        assert process.wait() == -sent


def test_python_m_finds_the_command_in_a_target_folder_and_says_when_it_is_gone(cli):
    python = make_environment(Path("empty").absolute())
    install(python, "--target", "packages")
    line = [python, "-m", "hivestate", "--version"]
    environment = {**os.environ, "PYTHONPATH": "packages"}
    assert subprocess.check_output(line, env=environment, text=True) == cli("--version")

    shutil.rmtree("packages/bin")
    failed = subprocess.run(line, env=environment, capture_output=True, text=True)
    assert failed.returncode == 2
    assert failed.stderr.startswith("error: cannot start the `hivestate` command")
