"""Turns keywords into a command's arguments."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from . import _core
from ._messages import respell

COMMANDS = {command["name"].replace("-", "_"): command for command in _core.commands()}
FLAGS = {
    name: {flag["name"].replace("-", "_"): flag for flag in command["flags"]} for name, command in COMMANDS.items()
}


@dataclass(frozen=True)
class Call:
    """A command with its keywords."""

    command: str
    keywords: dict[str, Any]

    def __post_init__(self) -> None:
        if self.command not in COMMANDS:
            raise _core.Error(f"there is no command {self.command!r}; the commands are {', '.join(COMMANDS)}")
        # A wrong keyword fails before any data is read.
        self.arguments()

    @property
    def item(self) -> str:
        """The name of a list's column."""
        return COMMANDS[self.command]["item"] or "text"

    def arguments(self) -> list[str]:
        arguments = [COMMANDS[self.command]["name"]]
        for keyword, value in self.keywords.items():
            if keyword not in FLAGS[self.command]:
                raise TypeError(
                    f"{self.command}() got an unexpected keyword argument {keyword!r}; "
                    f"help(croupier.{self.command}) lists the keywords"
                )
            if value is not None:
                arguments += self._arguments_of(keyword, value)
        return arguments

    def _arguments_of(self, keyword: str, value: Any) -> Iterator[str]:
        flags = FLAGS[self.command]
        flag = flags[keyword]
        if flag["value"] is None:
            if value not in (True, False):
                raise TypeError(f"{keyword}= takes True or False, not {value!r}")
            # A rule set may turn a switch on, so False must turn it off.
            opposite = flags.get(keyword.removeprefix("no_") if keyword.startswith("no_") else f"no_{keyword}")
            if switch := flag if value else opposite:
                yield f"--{switch['name']}"
            return
        if flag["value"] == "RESULT=COL" and isinstance(value, Mapping):
            value = [f"{result}={label}" for result, label in value.items()]
        if keyword == "progress" and value in (True, False):
            value = "always" if value else "never"
        repeats = flag["is_repeatable"] and _is_list(value) and not (keyword == "column" and self._has_one_hand())
        for each in value if repeats else [value]:
            parts = _flattened(each) if flag["value"] == "COLS" else [each]
            yield f"--{flag['name']}=" + ",".join(_word(keyword, flag, part) for part in parts)

    def _has_one_hand(self) -> bool:
        """Whether a list of columns can only be the parts of one hand."""
        one_hand = ("group", "opponents", "opponents_column")
        return self.command == "poker" or any(self.keywords.get(keyword) is not None for keyword in one_hand)

    def column_numbers(self) -> Iterator[tuple[str, int]]:
        """Each keyword that gives a column by a whole number, with that number."""
        for keyword, value in self.keywords.items():
            if FLAGS[self.command][keyword]["value"] in ("COL", "COLS"):
                yield from ((keyword, int(each)) for each in _flattened(value) if isinstance(each, Integral))

    def refuse_file_keywords(self) -> None:
        for keyword, value in self.keywords.items():
            if value is not None and FLAGS[self.command][keyword]["is_for_files"]:
                raise _core.Error(f"{keyword}= says how files are read, and this is a frame")

    def respell(self, message: str) -> str:
        return respell(message, FLAGS[self.command])


def _is_list(value: Any) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str | bytes | Mapping | set | frozenset)


def _flattened(value: Any) -> list[Any]:
    return [part for each in value for part in _flattened(each)] if _is_list(value) else [value]


def _word(keyword: str, flag: _core.Flag, value: Any) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if not isinstance(value, str | Real) or (isinstance(value, bool) and flag["value"] != "yes|no"):
        raise TypeError(f"{keyword}= takes {' or '.join(flag['choices']) or flag['value']}, not {value!r}")
    return str(value)
