"""Turns keywords into a command's arguments, and the flags in a message back into keywords."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from . import _core

COMMANDS = {command["name"].replace("-", "_"): command for command in _core.commands()}
FLAGS = {
    name: {flag["name"].replace("-", "_"): flag for flag in command["flags"]} for name, command in COMMANDS.items()
}
# A flag, and the word or the quoted text after it.
MENTION = re.compile(r"""(?<![\w"'/-])--([a-z][a-z-]*)(?:[ =]('[^']*'|[\w.=+]*\w(?:[,-]\w+)*))?""")
# A message offers a flag with a value after one of these words.
OFFER = re.compile(r"(\b(add|or|in|take|with|for|and|digits|opponents|header,)|--[a-z-]+ \S+) $")
PROSE = {"and", "for", "if", "is", "on", "once", "or", "to"}


@dataclass(frozen=True)
class Call:
    """A command with its keywords."""

    command: str
    keywords: dict[str, Any]

    def __post_init__(self) -> None:
        if self.command not in COMMANDS:
            raise _core.Error(f"there is no command {self.command!r}; the commands are {', '.join(COMMANDS)}")
        self.arguments()

    @property
    def item(self) -> str:
        """The name of a list's column."""
        return COMMANDS[self.command]["item"] or "text"

    def arguments(self) -> list[str]:
        arguments = [COMMANDS[self.command]["name"]]
        for keyword, value in self.keywords.items():
            if keyword not in FLAGS[self.command]:
                raise TypeError(f"{self.command}() got an unexpected keyword argument {keyword!r}")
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
        for each in value if flag["is_repeatable"] and _is_list(value) else [value]:
            parts = each if flag["value"] == "COLS" and _is_list(each) else [each]
            yield f"--{flag['name']}=" + ",".join(_word(keyword, flag, part) for part in parts)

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
        """`add --game omaha` becomes `add game="omaha"`."""

        def keyword_for(mention: re.Match[str]) -> str:
            keyword, after = mention[1].replace("-", "_"), mention[0][len(mention[1]) + 2 :]
            flag = FLAGS[self.command].get(keyword)
            if flag is None:
                return mention[0]
            if flag["value"] is None:
                return f"{keyword}=True{after}"
            value = mention[2]
            if not value or value in PROSE or not OFFER.search(message[max(0, mention.start() - 99) : mention.start()]):
                return f"{keyword}={after}"
            is_bare = re.fullmatch(r"[\d.]+|[A-Z]+", value) and flag["value"] not in ("COL", "COLS")
            return f"{keyword}={value}" if is_bare else f'{keyword}="{value.strip(chr(39))}"'

        message = MENTION.sub(keyword_for, re.sub(r"'(--[a-z-]+)(?: <[^>]*>)?'", r"\1", message))
        message = re.sub(r"give column= once for each", "give column= a list, with an entry for each", message)
        return re.sub(r'(\w+)="[^"]*"(?: \1="[^"]*")+', _as_list, message)


def _as_list(repeated: re.Match[str]) -> str:
    values = re.findall(r'"[^"]*"', repeated[0])
    return f"{repeated[1]}=[{', '.join(values)}]"


def _is_list(value: Any) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str | bytes | Mapping | set | frozenset)


def _flattened(value: Any) -> list[Any]:
    return [part for each in value for part in _flattened(each)] if _is_list(value) else [value]


def _word(keyword: str, flag: _core.Flag, value: Any) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if not isinstance(value, str | Real) or (isinstance(value, bool) and flag["value"] != "yes|no"):
        raise TypeError(f"{keyword}= takes {flag['value']}, not {value!r}")
    return str(value)
