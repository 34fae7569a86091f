"""Prints python/croupier/__init__.pyi, the package's types, from the flags of the installed package."""

from __future__ import annotations

from croupier import _core
from croupier._keywords import COMMANDS, FLAGS

HEAD = '''\
# Written by scripts/make-stubs.py.

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypeVar, overload

import pyarrow as pa
from typing_extensions import TypedDict, Unpack

from ._core import Error as Error
from ._plan import Plan as Plan
from ._remarks import RejectedRows as RejectedRows

__version__: str

class _KeepsItsKind(Protocol):
    """A frame of Polars, pandas or Spark, or a pyarrow table."""

    @property
    def columns(self) -> Any: ...
    @property
    def drop(self) -> Any: ...

_Frame = TypeVar("_Frame", bound=_KeepsItsKind)
_Totals: TypeAlias = dict[str, int]
_Texts: TypeAlias = str | Sequence[str]
_Column: TypeAlias = str | int
_Columns: TypeAlias = _Column | Sequence[_Column]

def plan(command: str, sample: object, **keywords: Any) -> Plan:
    """Settles how `command` reads a table. Call the plan on any part of that table."""
'''
# The type of a keyword, by what its flag calls the value. Any other value is `str`.
TYPES = {
    None: "bool",
    "yes|no": "bool | str",
    "N": "int",
    "X": "float",
    "SECONDS": "float",
    "FILE": "str | PathLike[str]",
    "COL": "_Column",
    "COLS": "_Columns",
    "RESULT=COL": "_Texts | Mapping[str, _Column]",
}
REPEATED = {"str": "_Texts", "_Columns": "_Column | Sequence[_Columns]"}
LINE_LENGTH = 120
OVERLOADS = [
    ("_Frame", "Literal[False] = False", "_Frame"),
    ("_Frame", "Literal[True]", "tuple[_Frame, _Totals]"),
    ("object", "Literal[False] = False", "pa.Table"),
    ("object", "Literal[True]", "tuple[pa.Table, _Totals]"),
]


def type_of(flag: _core.Flag) -> str:
    one = TYPES.get(flag["value"], "str")
    return REPEATED.get(one, one) if flag["is_repeatable"] else one


def signature(name: str, parameters: str, result: str) -> str:
    """The `def` line of a function, broken as ruff would break it if it is too long."""
    line = f"def {name}({parameters}) -> {result}:"
    return line if len(line) <= LINE_LENGTH else f"def {name}(\n    {parameters}\n) -> {result}:"


def stub_of(command: str) -> str:
    keywords = f"_{command.title().replace('_', '')}"
    lines = [f"class {keywords}(TypedDict, total=False):"]
    lines += [f"    {keyword}: {type_of(flag)} | None" for keyword, flag in FLAGS[command].items()]
    for data, totals, result in OVERLOADS[0 if COMMANDS[command]["reads_tables"] else 2 :]:
        lines += [
            "",
            "@overload",
            signature(command, f"data: {data}, *, totals: {totals}, **keywords: Unpack[{keywords}]", result),
            f'    """{COMMANDS[command]["summary"]}."""',
        ]
    return "\n".join(lines)


print(HEAD, "\n\n".join(map(stub_of, COMMANDS)), sep="\n")
