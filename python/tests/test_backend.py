"""What the build backend asks of cargo. A real build takes minutes, so scripts stand in for cargo and maturin."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the scripts start with #!")

# The command that it builds is a file that says how it was built.
CARGO = """import json, os, pathlib, sys
has_page = "--no-default-features" not in sys.argv
if has_page and "HAS_NODE" not in os.environ:
    sys.exit("building the page needs Node")
command = pathlib.Path("hivestate").absolute()
command.write_text(json.dumps({"has_page": has_page, "blames_pip": "HIVESTATE_BUILT_BY_PIP" in os.environ}))
print(json.dumps({"executable": None}))
print(json.dumps({"executable": str(command)}))"""

MATURIN = """import shutil
print(shutil.copy("../target/wheel-stage/data/scripts/hivestate", "built.whl"))"""


@pytest.fixture
def build(root):
    for folder in ("tools", "python", "wheels"):
        Path(folder).mkdir()
    for name, script in [("cargo", CARGO), ("maturin", MATURIN)]:
        Path("tools", name).write_text(f"#!{sys.executable}\n{script}")
        Path("tools", name).chmod(0o755)
    Path("python/pyproject.toml").touch()

    def build(settings, **environment):
        environment |= {"PATH": str(Path("tools").absolute()), "PYTHONPATH": str(root / "python/backend")}
        call = f"import hivestate_build; hivestate_build.build_wheel('../wheels', {settings})"
        return subprocess.run(
            [sys.executable, "-c", call], cwd="python", env=environment, capture_output=True, text=True
        )

    return build


def packed_command():
    return json.loads(Path("wheels/built.whl").read_text())


def test_with_node_the_command_has_the_page_and_no_copy_is_left_to_go_stale(build):
    assert build(None, HAS_NODE="1").returncode == 0
    assert packed_command() == {"has_page": True, "blames_pip": False}
    assert not Path("target/wheel-stage").exists()


def test_with_no_node_the_command_has_no_page_and_knows_why(build):
    assert "warning: the page cannot be built" in build(None).stderr
    assert packed_command() == {"has_page": False, "blames_pip": True}


@pytest.mark.parametrize(("page", "complaint"), [("required", "needs Node"), ("requierd", "not `requierd`")])
def test_a_page_that_is_asked_for_is_never_left_out(build, page, complaint):
    failed = build({"page": page})
    assert failed.returncode == 1 and complaint in failed.stderr
    assert not any(Path("wheels").iterdir())


def test_with_no_rust_it_says_so(build):
    Path("tools/cargo").unlink()
    assert "needs Rust" in build(None, MATURIN_NO_INSTALL_RUST="1").stderr


def test_the_module_reuses_the_libraries_that_were_compiled_for_the_command(root):
    """A library whose features differ is compiled twice, with all that uses it. `Cargo.toml` can even them out."""

    def libraries_of(package):
        tree = ["cargo", "tree", "--locked", "--edges=normal,build", "--prefix=none", "--format={p} {f}", "--package"]
        lines = subprocess.check_output([*tree, package], cwd=root, text=True).splitlines()
        return {line.removesuffix("(*)").strip() for line in lines}

    unshared = libraries_of("hivestate-python") - libraries_of("hivestate")
    own = ("hivestate-python ", "pyo3", "target-lexicon ")
    assert [library for library in unshared if not library.startswith(own)] == []
