"""`python -m hivestate` runs the `hivestate` command that was installed with this package, wherever the path leads."""

import os
import signal
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path
from typing import NoReturn

_NAME = "hivestate.exe" if sys.platform == "win32" else "hivestate"


def _find_command() -> Path:
    # `pip install --target` moves the command here, and does not correct its list of the installed files.
    places = [Path(__file__).parents[1] / "bin" / _NAME]
    for package in distributions(name="hivestate"):
        places += [Path(file.locate()) for file in package.files or [] if file.name == _NAME]
    for place in places:
        if place.is_file():
            return place
    raise FileNotFoundError("it is not among the package's files. Install the package again.")


def _run(command: Path) -> NoReturn:
    words = [str(command), *sys.argv[1:]]
    if sys.platform == "win32":
        # No program can take another's place here. Ctrl-C reaches both, and the command decides when to end.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(subprocess.call(words))
    else:
        # Python ignores these, and the command would inherit that.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        os.execv(command, words)


if __name__ == "__main__":
    try:
        _run(_find_command())
    except OSError as error:
        print(f"error: cannot start the `hivestate` command: {error}", file=sys.stderr)
        sys.exit(2)
