import re
import subprocess
import sys

import hivestate


def test_the_manuals_examples_run(root):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    assert len(blocks) >= 4
    for block in blocks:
        exec(block, {})


def test_the_manual_has_the_size_of_each_space(root):
    manual = (root / "docs/python.md").read_text(encoding="utf-8")
    for game in ("ctf", "bees", "professor"):
        env = hivestate.parallel_env(game)
        assert f"`{game}`: {len(env.features)} numbers, {len(env.moves)} moves and {len(env.deeds)} deeds" in manual


def test_a_few_generations_of_tuning_beat_classic_on_fresh_seeds(root):
    command = [sys.executable, root / "python/examples/tune_constants.py", "--generations=3", "--fresh-seeds=60"]
    lead, margin = re.search(
        r"leads by (\S+) captures.* take (\S+)\.", subprocess.check_output(command, text=True)
    ).groups()
    assert float(lead) > float(margin)
    assert hivestate.Brain.read("tuned.brain").text != hivestate.Brain.built_in("ctf", "classic").text
