"""Keywords are the flags, in calls, in messages, in help and in types."""

import inspect
import re
import subprocess
import sys
import warnings
from pathlib import Path

import pyarrow as pa
import pytest
from conftest import HIGH, PAIR, REPO, ROYAL, program

import croupier
from croupier._keywords import COMMANDS, Call

FILE_SHAPING = {"help", "output", "output_format", "output_delimiter", "no_header", "keep_formulas", "report"}
THREE = pa.table({"a": [PAIR], "b": [ROYAL], "c": [HIGH]})


@pytest.mark.parametrize("command", COMMANDS)
def test_a_function_has_the_flags_of_its_commands_help(command):
    sections = program(COMMANDS[command]["name"], "-h").stdout.split("\n\n")
    listed = "\n".join(section for section in sections if not section.startswith(("A typed", "Example")))
    flags = {flag.replace("-", "_") for flag in re.findall(r"^  (?:-\w,|   ) --([\w-]+)", listed, re.MULTILINE)}
    function = getattr(croupier, command)
    assert set(inspect.signature(function).parameters) == {"data", *flags} - FILE_SHAPING
    assert all(f"\n{keyword}" in function.__doc__ for keyword in flags - FILE_SHAPING)


def test_the_stub_is_current():
    made = subprocess.run([sys.executable, REPO / "scripts/make-stubs.py"], capture_output=True, text=True, check=True)
    home = Path(croupier.__file__).parent
    assert (home / "__init__.pyi").read_text() == made.stdout and (home / "py.typed").exists()


def test_a_type_checker_knows_keywords_and_kinds():
    Path("use.py").write_text(
        "import croupier, polars as pl\n"
        "reveal_type(croupier.poker(pl.DataFrame(), game='omaha', column=['a', 'b'], totals=True))\n"
        "reveal_type(croupier.poker(pl.LazyFrame()))\n"
        "croupier.poker(pl.DataFrame(), gmae='omaha')\n"
    )
    said = subprocess.run([sys.executable, "-m", "mypy", "use.py"], capture_output=True, text=True, check=False).stdout
    assert re.search(r"use.py:2: note: .*tuple\[polars[\w.]*DataFrame, (builtins.)?dict", said), said
    assert re.search(r"use.py:3: note: .*LazyFrame", said) and set(re.findall(r"use.py:(\d): error", said)) == {"4"}


def test_a_repeatable_flag_takes_one_value_or_a_list():
    assert croupier.poker(THREE, column="b")["rank"].to_pylist() == [1]
    assert croupier.showdown(THREE, column=["c", "a"], names=True)["winners"].to_pylist() == ["a"]
    cards = pa.table({"a": ["As"], "b": ["Ad"], "c": ["Ks"], "d": ["Kd"], "e": ["2c3c4h"], "f": ["Kh9d"]})
    scored = croupier.showdown(cards, column=[["a", "b"], [3, 4]], board_column=["e", "f"])
    assert scored["winners"].to_pylist() == ["p2"]
    assert croupier.poker(cards, column=["a", "b", "e"], progress=False)["category"].to_pylist() == ["Pair"]


def test_false_turns_off_a_switch_that_a_rule_set_turns_on():
    win = {"hand": ["234m234567p23405s"], "win_tile": ["2m"], "win": ["ron"], "seat": ["S"], "round": ["E"]}
    han = [croupier.riichi(win, **keywords)["han"][0].as_py() for keywords in ({}, {"red_fives": False})]
    assert han[0] == han[1] + 1
    assert Call("riichi", {"no_kiriage": False, "strict": False}).arguments() == ["riichi", "--kiriage"]


@pytest.mark.parametrize(
    "keywords",
    [{"gmae": "razz"}, {"output": "a.csv"}, {"strict": "no"}, {"game": True}, {"game": ["razz"]}, {"totals": "a"}],
)
def test_a_keyword_or_a_value_of_the_wrong_kind_is_a_type_error(keywords):
    with pytest.raises(TypeError, match=next(iter(keywords))):
        croupier.poker([PAIR], **keywords)


@pytest.mark.parametrize(
    ("command", "keywords", "wanted"),
    [
        ("poker", {}, 'column="'),
        ("poker", {"game": "bridge"}, "invalid value 'bridge' for game="),
        ("poker", {"ignore_column": "z"}, 'ignore_column=: no column "z"'),
        ("showdown", {"group": "a", "names": True}, "group= cannot be used with names=True"),
    ],
)
def test_an_error_spells_flags_as_keywords(command, keywords, wanted):
    with pytest.raises(croupier.Error) as caught:
        getattr(croupier, command)(THREE, **keywords)
    assert wanted in str(caught.value) and "--" not in str(caught.value)


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("add --game omaha, or --game high to play", 'add game="omaha", or game="high" to play'),
        ("add --column a,b --column 3-5 if so", 'add column=["a,b", "3-5"] if so'),
        ("add --margin 0.001 or --opponents N.", "add margin=0.001 or opponents=N."),
        ("with --board-column for it; --low finds none", "with board_column= for it; low=True finds none"),
        ("add --delimiter ';' or --input-header no", 'add delimiter=";" or input_header="no"'),
        ('column "my --game x" of a/--low.csv', 'column "my --game x" of a/--low.csv'),
        ("unless --encoding says so, as in --encoding cp1252", 'unless encoding= says so, as in encoding="cp1252"'),
        ("not provided: --group <COL>; add --group COL", "not provided: group=; add group=COL"),
        ("--format uci needs it; add --street flop or turn", 'format="uci" needs it; add street="flop" or "turn"'),
        (
            "add --column 2 or --column or, or `croupier poker --column x`",
            'add column=2 or column="or", or croupier.poker(column="x")',
        ),
    ],
)
def test_advice_can_be_pasted(message, wanted):
    assert Call("equity", {}).respell(message) == wanted


def test_rejected_rows_keep_their_place_and_give_one_warning_at_the_callers_line():
    with pytest.warns(croupier.RejectedRows) as seen:
        scored = croupier.poker([PAIR, "AsAs"] * 20_000)
    assert scored["rank"].to_pylist() == [6048, None] * 20_000
    assert [(warning.filename, warning.category) for warning in seen] == [(__file__, croupier.RejectedRows)]
    assert str(seen[0].message).startswith("20,000 rejected in 40,000 rows:\n  row 1: the card AS appears twice\n")
    with pytest.raises(croupier.Error, match="^row 1: the card AS appears twice$"):
        croupier.poker([PAIR, "AsAs"], strict=True)


def test_mismatches_and_the_programs_warnings_are_plain_warnings():
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("always")
        croupier.showdown({"p0": [PAIR], "p1": [ROYAL], "won": ["x"]}, expect="winners=won")
    assert [warning.category for warning in seen] == [UserWarning] * 2
    assert "add names=True" in str(seen[0].message) and str(seen[1].message).startswith("1 mismatched in 1 row")
