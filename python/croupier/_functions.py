"""The package's functions. Their signatures and their help are made from the commands' flags."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from . import _core
from ._frames import frame_of, is_deferred
from ._keywords import COMMANDS, FLAGS, Call
from ._plan import Plan
from ._remarks import RejectedRows, Reporter, errors_respelled, progress

DATA_HELP = {
    "data": "A frame, which gives one of its kind; or a list of texts, an Arrow stream or the path of a file, a folder "
    "or a zip, which give a pyarrow table",
    "totals": "Return the result and a dict of totals",
}


def plan(command: str, sample: Any, **keywords: Any) -> Plan:
    """Settles how `command` reads a table, from the first rows of the frame `sample`.

    The keywords are those of the command's function. Call the plan on any part of the table.
    """
    call = Call(command.replace("-", "_"), keywords)
    if _paths_in(sample):
        raise TypeError("a plan is made from a frame, not from a path")
    return Plan(call, sample)


def _score(call: Call, data: Any, totals: bool) -> Any:
    if paths := _paths_in(data):
        return _score_files(call, paths, [], totals)
    reads_tables = COMMANDS[call.command]["reads_tables"]
    if isinstance(data, list | tuple):
        # A list of items may be very long, so only its first is looked up.
        _refuse_names(data[:1] if reads_tables else data)
    if not reads_tables:
        if not isinstance(data, list | tuple) or not all(isinstance(text, str) for text in data):
            raise _core.Error(f"{call.command}() reads logs and no table; give it a path, or a list of texts")
        return _score_files(call, [], list(data) or [""], totals)
    if not is_deferred(data):
        # A stream can be read only once.
        data = frame_of(data, call.item)
    return Plan(call, data)(data, totals=totals)


def _paths_in(data: Any) -> list[str]:
    """The paths that `data` names, if any. The texts of a list are items, so several paths must be `Path`s."""
    is_list = isinstance(data, list | tuple) and all(isinstance(each, os.PathLike) for each in data)
    paths = data if is_list else [data] if isinstance(data, str | os.PathLike) else []
    return [os.path.expanduser(os.fsdecode(path)) for path in paths]


def _refuse_names(texts: Sequence[Any]) -> None:
    for text in texts:
        # A dot alone may stand for a missing item.
        if isinstance(text, str) and "\n" not in text and text.strip(".") and os.path.exists(text):
            raise _core.Error(f"the texts of a list are scored, and {text!r} is a path; give paths as Path objects")


def _score_files(call: Call, paths: list[str], texts: list[str], totals: bool) -> Any:
    if missing := next((path for path in paths if not os.path.lexists(path)), None):
        advice = "give the folder, not a pattern" if "*" in missing else "to score a text, put it in a list"
        raise _core.Error(f"there is no file {missing!r:.200}; {advice}")
    with errors_respelled(call), progress(call) as show:
        parquet, remarks = _core.score_files([*call.arguments(), "--", *paths], texts, show)
    table, sums = pq.ParquetFile(pa.BufferReader(parquet)).read(), Reporter(call).report(remarks)
    return (table, sums) if totals else table


def _help(command: str) -> str:
    entries = DATA_HELP | {keyword: flag["help"] for keyword, flag in FLAGS[command].items()}
    call = Call(command, {})
    lines = [
        f"{name}\n{textwrap.indent(textwrap.fill(call.respell(text), 96), '    ')}" for name, text in entries.items()
    ]
    return "\n".join([f"{COMMANDS[command]['summary']}.", "", "Parameters", "----------", *lines])


def _function(command: str) -> Callable[..., Any]:
    def function(data: Any, *, totals: bool = False, **keywords: Any) -> Any:
        if totals not in (True, False):
            raise TypeError(f"totals= takes True or False, not {totals!r}")
        return _score(Call(command, keywords), data, totals)

    parameters = [Parameter("data", Parameter.POSITIONAL_OR_KEYWORD)]
    parameters += [Parameter("totals", Parameter.KEYWORD_ONLY, default=False)]
    parameters += [Parameter(keyword, Parameter.KEYWORD_ONLY, default=None) for keyword in FLAGS[command]]
    function.__dict__["__signature__"] = Signature(parameters)
    function.__name__ = function.__qualname__ = command
    function.__doc__, function.__annotations__ = _help(command), {}
    return function


PUBLIC: dict[str, Any] = {command: _function(command) for command in COMMANDS}
PUBLIC.update(plan=plan, Plan=Plan, RejectedRows=RejectedRows)
for each in PUBLIC.values():
    each.__module__ = "croupier"
PUBLIC["Error"] = _core.Error
