"""The command line of `hivestate.cluster`."""

import argparse
import json
import logging
import sys

from ray.exceptions import RayError

from ._native import Error
from ._ray_connection import connect
from .cluster import tournament


def main() -> None:
    options = vars(_parser().parse_args())
    address = options.pop("address")
    as_json = options.pop("json")
    settings = {}
    for setting in options["settings"]:
        key, _, value = setting.partition("=")
        settings[key] = value
    options["settings"] = settings
    try:
        connect(address, logging_level=logging.WARNING, log_to_driver=False)
        table = tournament(**options, progress=_show_progress)
    except (Error, ConnectionError, RayError) as error:
        print(f"error: {getattr(error, 'cause', error)}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("\nStopped. The same command resumes.", file=sys.stderr)
        sys.exit(130)
    print(f"The report is {options['out']}/report.html.", file=sys.stderr)
    lines = [f"{row['rank']:4}  {row['rating']:5.0f}  {row['name']}" for row in table["standings"]]
    lines += [f"{entrant['name']} does not load: {entrant['error']}" for entrant in table["absent"]]
    print(json.dumps(table) if as_json else "\n".join(lines))


def _show_progress(played: int, total: int) -> None:
    if sys.stderr.isatty():
        end = "\n" if played == total else ""
        print(f"\r{played} of {total} matches", end=end, file=sys.stderr, flush=True)


def _parser() -> argparse.ArgumentParser:
    about = "Plays `hivestate tournament` on Ray. An option means the same in both, and either resumes the other."
    parser = argparse.ArgumentParser("python -m hivestate.cluster", description=about, allow_abbrev=False)
    parser.add_argument("folder", metavar="DIR", help="the submissions")
    parser.add_argument("--out", metavar="DIR", required=True, help="the folder for the results")
    parser.add_argument("--roster", metavar="FILE", help="the list of the class")
    parser.add_argument("--address", help="of the cluster; with none, a running one, or else one on loopback")
    parser.add_argument("--level", metavar="NAME|FILE", dest="levels", action="append", default=[])
    parser.add_argument("--set", metavar="KEY=VALUE", dest="settings", action="append", default=[])
    parser.add_argument("--walls", metavar="LAYER", action="append", default=[])
    parser.add_argument("--scale", metavar="UNITS", type=float)
    parser.add_argument("--preset", metavar="NAME")
    parser.add_argument("--config", metavar="FILE.toml")
    parser.add_argument("--seconds", metavar="S", type=float)
    for number in ("matches", "seed", "start-ms", "think-ms", "bank-ms", "memory-mib"):
        parser.add_argument(f"--{number}", metavar="N", type=int, default=argparse.SUPPRESS)
    for switch in ("aliases", "sandbox", "retry-forfeits", "json"):
        parser.add_argument(f"--{switch}", action="store_true")
    return parser
