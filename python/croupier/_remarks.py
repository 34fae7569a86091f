"""What a call tells its user besides its result: errors, warnings and progress."""

from __future__ import annotations

import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from . import _core
from ._keywords import Call

SECONDS_BEFORE_BAR = 1.0
SECONDS_BETWEEN_REDRAWS = 0.2
SECONDS_BETWEEN_LINES = 10.0
BAR_WIDTH = 20


class RejectedRows(UserWarning):
    """Some rows could not be scored. They keep their place, and the column `error` has the cause."""


@contextmanager
def errors_respelled(call: Call) -> Iterator[None]:
    try:
        yield
    except _core.Error as error:
        raise _core.Error(call.respell(str(error))) from None


def warn(call: Call, message: str, category: type[Warning] = UserWarning) -> None:
    """Warns at the line that called the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(call.respell(message), category, stacklevel=level)


class Reporter:
    """Gives each kind of warning once for a whole frame, even if that is scored in batches."""

    def __init__(self, call: Call, is_in_batches: bool = False) -> None:
        self.call = call
        self.is_in_batches = is_in_batches
        self.told: dict[type[Warning] | None, object] = {}

    def report(self, remarks: _core.Remarks) -> dict[str, int]:
        """Warns of the notes and the bad rows among the `remarks`, and gives the totals."""
        metrics, bad_rows, notes = remarks
        totals = dict(metrics)
        if notes and self._is_first(None):
            warn(self.call, "\n".join(notes))
        category = RejectedRows if totals["rejected"] else UserWarning
        if bad_rows and self._is_first(category):
            counts = [f"{totals[metric]:,} {metric}" for metric in ("rejected", "mismatched") if totals[metric]]
            among = "one batch of " if self.is_in_batches else ""
            heading = f"{' and '.join(counts)} in {among}{totals['rows']:,} row{'s' * (totals['rows'] > 1)}:"
            warn(self.call, "\n  ".join([heading, *bad_rows]), category)
        return totals

    def _is_first(self, kind: type[Warning] | None) -> bool:
        # Batches are scored on several threads, and `setdefault` is atomic.
        mine = object()
        return self.told.setdefault(kind, mine) is mine


@contextmanager
def progress(call: Call) -> Iterator[_core.Show]:
    """A bar in a terminal or a notebook, which goes when the call ends; elsewhere a line now and then."""
    arguments = call.arguments()
    is_always = "--progress=always" in arguments
    is_hidden = "--progress=never" in arguments or "--quiet" in arguments and not is_always
    can_redraw = "ipykernel" in sys.modules or bool(getattr(sys.stderr, "isatty", bool)())
    first = 0 if is_always else SECONDS_BEFORE_BAR if can_redraw else SECONDS_BETWEEN_LINES
    due, width = time.monotonic() + first, 0

    def show(share: float | None, line: str) -> None:
        nonlocal due, width
        if is_hidden or time.monotonic() < due:
            return
        due = time.monotonic() + (SECONDS_BETWEEN_REDRAWS if can_redraw else SECONDS_BETWEEN_LINES)
        if can_redraw:
            line = line if share is None else f"{'━' * int(share * BAR_WIDTH):─<{BAR_WIDTH}} {line}"
            width = max(width, len(line))
        _write(f"\r{line:{width}}" if can_redraw else f"{line}\n")

    try:
        yield show
    finally:
        if width:
            _write(f"\r{'':{width}}\r")


def _write(text: str) -> None:
    # A missing or closed stderr must not fail the call.
    with suppress(AttributeError, OSError, ValueError):
        sys.stderr.write(text)
        sys.stderr.flush()
