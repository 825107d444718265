import ipaddress
import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

# Ray reads these as it is imported. The second keeps it on loopback.
os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}

import ray
from hivestate import Error
from hivestate.cluster import tournament

OPTIONS = "--matches 4 --seconds 30 --seed 5 --level yard.level --level random --think-ms 5000"
SAME_OPTIONS = {"matches": 4, "seconds": 30, "seed": 5, "levels": ["yard.level", "random"], "think_ms": 5000}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    # With no such file, Ray asks the clouds' metadata servers where it is, even with statistics off.
    home = tmp_path_factory.mktemp("home")
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        started = ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=100 << 20)
        assert started.address_info["gcs_address"].startswith("127.0.0.1:")
        yield started.address_info["gcs_address"]
        ray.shutdown()


@pytest.fixture
def submissions(cli, root):
    Path("class/team").mkdir(parents=True)
    cli("new ctf class/team/bot.py")
    for name in ("classic", "veteran", "idle"):
        cli(f"new ctf class/{name}.brain --from {name}")
    Path("class/broken.brain").write_text("brain")
    shutil.copy(root / "crates/games/src/ctf/levels/ravine.level", "yard.level")


def kill_a_busy_worker():
    import psutil  # Ray brings it.

    for process in psutil.Process().children(recursive=True):
        try:
            if process.cmdline()[:1] == ["ray::_play"]:
                process.kill()
                return [process.pid]
        except psutil.Error:
            pass
    return []


def matches_in(out):
    with closing(sqlite3.connect(f"{out}/tournament.db")) as database:
        return database.execute("SELECT count(*) FROM matches").fetchone()[0]


def test_with_workers_killed_and_the_files_gone_the_table_is_that_of_the_command_line(cli, cluster, submissions):
    expected, killed, counts = cli(f"tournament class --out here {OPTIONS} --json"), [], []

    def sabotage(played, total):
        counts.append((played, total))
        shutil.rmtree("class", ignore_errors=True)
        Path("yard.level").unlink(missing_ok=True)
        if len(killed) < 3:
            killed.extend(kill_a_busy_worker())

    assert tournament("class", "there", **SAME_OPTIONS, progress=sabotage) == expected
    assert killed and counts == [(played + 1, 24) for played in range(24)] and matches_in("there") == 24
    assert Path("there/standings.csv").read_bytes() == Path("here/standings.csv").read_bytes()
    assert "are the same" in cli("replay there --match 24 --verify")


def test_an_interrupted_run_frees_its_folder_and_the_command_resumes_it(cli, cluster, submissions):
    def interrupt(played, total):
        if played == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tournament("class", "out", **SAME_OPTIONS, progress=interrupt)
    assert matches_in("out") == 5
    line = f"-m hivestate.cluster class --out out {OPTIONS} --address {cluster} --json"
    resumed = json.loads(subprocess.check_output([sys.executable, *line.split()]))
    assert resumed == cli(f"tournament class --out out {OPTIONS} --json") and matches_in("out") == 24


def test_a_zip_a_roster_and_aliases_give_the_table_of_the_command_line(cli, cluster, submissions, caplog):
    shutil.make_archive("class", "zip", "class")
    Path("roster.txt").write_text("Classic\nVeteran\nTeam\nBroken\nAnn Lee\n")
    line = f"tournament class.zip --out out --roster roster.txt {OPTIONS} --json"
    named = tournament("class.zip", "out", roster="roster.txt", **SAME_OPTIONS)
    assert [row["name"] for row in named["absent"]] == ["Ann Lee", "Broken"]
    assert named == cli(line) and "idle is not on the roster." in caplog.text
    disguised = tournament("class.zip", "out", roster="roster.txt", aliases=True, **SAME_OPTIONS)
    assert disguised == cli(f"{line} --aliases") and "Ann Lee" not in json.dumps(disguised)


@pytest.mark.parametrize("address", ["nonsense", ":6379", "127.0.0.1:99999", "nonsense://", "127.0.0.1:{closed}"])
def test_an_address_that_cannot_be_used_gives_a_message(address):
    # A port that is bound but not listened on is closed, and nobody else can open it meanwhile.
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = address.format(closed=reserved.getsockname()[1])
        line = f"-m hivestate.cluster class --out out --address {address}"
        ended = subprocess.run([sys.executable, *line.split()], capture_output=True, text=True, timeout=60)
    assert ended.returncode == 2
    assert ended.stderr.startswith(f"error: cannot use Ray at `{address}`: ")
    assert "Traceback" not in ended.stderr


# A network of its own, with an address and a route that lead nowhere. A Ray that left loopback would reach nothing.
NETWORK = """
ip link set lo up
ip link add near type veth peer name far
ip address add 192.168.77.1/24 dev near
ip link set far up
ip link set near up
ip route add default dev near
exec "$@"
"""
IN_A_NAMESPACE = ["unshare", "--user", "--map-root-user", "--net", "sh", "-ec", NETWORK, "sh"]
LISTENING = "0A"


def may_make_a_namespace():
    return shutil.which("unshare") and subprocess.run([*IN_A_NAMESPACE, "true"], capture_output=True).returncode == 0


def listening_addresses(command):
    """Where anything listens in the command's namespace, at any time until it ends."""
    found = set()
    while command.poll() is None:
        with suppress(OSError):
            if os.readlink(f"/proc/{command.pid}/ns/net") != os.readlink("/proc/self/ns/net"):
                for table in ("tcp", "tcp6"):
                    rows = map(str.split, Path(f"/proc/{command.pid}/net/{table}").read_text().splitlines())
                    found |= {address_in(row[1]) for row in rows if row[3] == LISTENING}
        time.sleep(0.2)
    return found


def address_in(field):
    """The kernel writes an address as words of four bytes, each in the machine's own order."""
    words = re.findall(".{8}", field.split(":")[0])
    address = ipaddress.ip_address(b"".join(int(word, 16).to_bytes(4, sys.byteorder) for word in words))
    return getattr(address, "ipv4_mapped", None) or address


def test_a_cluster_that_the_command_starts_listens_on_loopback_alone(cli):
    if not may_make_a_namespace():
        pytest.skip("it needs `ip`, and leave to make a network namespace")
    Path("class").mkdir()
    for name in ("classic", "idle"):
        cli(f"new ctf class/{name}.brain --from {name}")
    left_out = ("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "RAY_ADDRESS")
    environment = {name: value for name, value in os.environ.items() if name not in left_out}
    line = "class --out out --matches 2 --seconds 5 --json"
    # In a folder of its own, Ray finds no running cluster. The name is short because sockets go there.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        environment |= {"HOME": str(Path.cwd()), "RAY_TMPDIR": scratch}
        arguments = [*IN_A_NAMESPACE, sys.executable, "-m", "hivestate.cluster", *line.split()]
        with subprocess.Popen(arguments, env=environment, stdout=subprocess.PIPE) as command:
            addresses = listening_addresses(command)
            table = json.load(command.stdout)
    assert addresses and all(address.is_loopback for address in addresses), addresses
    assert table == cli(f"tournament {line}")


def test_a_missing_folder_raises_our_message():
    pytest.raises(Error, tournament, "nowhere", "out").match("cannot read nowhere")
