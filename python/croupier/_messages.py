"""Spells the flags in a command's messages as keywords: `add --game omaha` becomes `add game="omaha"`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import partial

from . import _core

# Matches the user's own text in double quotes, which stays as it is, or a flag with the word or quoted text after it.
MENTION = re.compile(
    r"""(?P<users>"(?:[^"\\]|\\.)*")"""
    r"""|(?<![\w/-])--(?P<flag>[a-z][a-z-]*)(?P<after>[ =](?P<word>'[^']*'|[\w.=+]*\w(?:[,-]\w+)*))?"""
)
# Any word after a flag could name a column. It counts as the flag's value only after ADVICE, and unless it
# continues the SENTENCE.
ADVICE = re.compile(r"(\b(add|or|and|poker)|--[a-z-]+ \S+) $")
SENTENCE = re.compile(r"(and|for|if|on|once|or|to) \w")
COMMAND = re.compile(r"`croupier ([a-z-]+) ?([^`]*)`")
REPEATED = re.compile(r'(\w+)="[^"]*"(?: \1="[^"]*")+')
PHRASES = {
    "give column= once for each": "give column= a list, with an entry for each",
    "sort the file": "sort the rows",
    ", and leave the output file as it was": ", and raise croupier.Error",
    "; repeatable": "; one value or a list",
}


def respell(message: str, flags: Mapping[str, _core.Flag]) -> str:
    # The argument parser writes a flag as '--game <GAME>'.
    message = re.sub(r"'?(--[a-z-]+) <[^>]*>'?|'(--[a-z-]+)'", r"\1\2", message)
    message = MENTION.sub(partial(_as_keyword, flags), message)
    for keyword, flag in flags.items():
        if flag["choices"]:
            choices = "|".join(map(re.escape, flag["choices"]))
            message = re.sub(rf'(\b{keyword}="[^"]*" or )({choices})(?![\w-])', r'\1"\2"', message)
    message = COMMAND.sub(lambda found: f"croupier.{found[1].replace('-', '_')}({found[2]})", message)
    for phrase, python_phrase in PHRASES.items():
        message = message.replace(phrase, python_phrase)
    return REPEATED.sub(
        lambda found: f"{found[1]}=[{', '.join(found[0].replace(found[1] + '=', '').split())}]", message
    )


def _as_keyword(flags: Mapping[str, _core.Flag], mention: re.Match[str]) -> str:
    keyword, after = (mention["flag"] or "").replace("-", "_"), mention["after"] or ""
    if keyword not in flags:
        return mention[0]
    if flags[keyword]["value"] is None:
        return f"{keyword}=True{after}"
    value = _value_in(mention, flags[keyword]) if after else None
    return f"{keyword}={value or after}"


def _value_in(mention: re.Match[str], flag: _core.Flag) -> str | None:
    """The word after a flag as Python writes it, if that word is the flag's value."""
    word, message = mention["word"], mention.string
    quoted = '"' + word.strip("'") + '"'
    if word == flag["value"] or re.fullmatch(r"\d[\d.]*", word):
        return word
    if flag["value"] in ("COL", "COLS", "KEY"):
        is_advice = ADVICE.search(message[: mention.start()]) and not SENTENCE.match(message, mention.start("word"))
        return quoted if is_advice else None
    is_plain_word = word.isalpha() and word not in [*flag["choices"], *str(flag["value"]).split("|")]
    return None if is_plain_word else quoted
