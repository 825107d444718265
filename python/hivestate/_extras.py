"""Says which extra is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"{error}: this needs the extra `hivestate[{extra}]`, so install the package with that"
        raise ModuleNotFoundError(advice, name=error.name) from None
