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

class _Poker(TypedDict, total=False):
    board_column: _Columns | None
    street: str | None
    street_column: _Column | None
    format: str | None
    game: str | None
    game_column: _Column | None
    low: bool | None
    royal_suit: str | None
    no_wheel: bool | None
    explain: bool | None
    sort: bool | None
    column: _Column | Sequence[_Columns] | None
    delimiter: str | None
    input_header: bool | str | None
    add_key: _Texts | None
    ignore_column: _Column | Sequence[_Columns] | None
    encoding: str | None
    sheet: str | None
    exclude: _Texts | None
    shard: str | None
    file_column: str | None
    expect: _Texts | Mapping[str, _Column] | None
    skip_incomplete: bool | None
    strict: bool | None
    threads: int | None
    progress: str | None
    quiet: bool | None

@overload
def poker(data: _Frame, *, totals: Literal[False] = False, **keywords: Unpack[_Poker]) -> _Frame:
    """Give each poker hand its category and rank."""

@overload
def poker(data: _Frame, *, totals: Literal[True], **keywords: Unpack[_Poker]) -> tuple[_Frame, _Totals]:
    """Give each poker hand its category and rank."""

@overload
def poker(data: object, *, totals: Literal[False] = False, **keywords: Unpack[_Poker]) -> pa.Table:
    """Give each poker hand its category and rank."""

@overload
def poker(data: object, *, totals: Literal[True], **keywords: Unpack[_Poker]) -> tuple[pa.Table, _Totals]:
    """Give each poker hand its category and rank."""

class _Showdown(TypedDict, total=False):
    column: _Column | Sequence[_Columns] | None
    board_column: _Columns | None
    street: str | None
    street_column: _Column | None
    format: str | None
    game: str | None
    game_column: _Column | None
    low: bool | None
    royal_suit: str | None
    no_wheel: bool | None
    group: _Column | None
    groups_per_file: bool | None
    folded: _Columns | None
    names: bool | None
    single_deck: bool | None
    explain: bool | None
    delimiter: str | None
    input_header: bool | str | None
    add_key: _Texts | None
    ignore_column: _Column | Sequence[_Columns] | None
    encoding: str | None
    sheet: str | None
    exclude: _Texts | None
    shard: str | None
    file_column: str | None
    expect: _Texts | Mapping[str, _Column] | None
    skip_incomplete: bool | None
    strict: bool | None
    threads: int | None
    progress: str | None
    quiet: bool | None

@overload
def showdown(data: _Frame, *, totals: Literal[False] = False, **keywords: Unpack[_Showdown]) -> _Frame:
    """Find the winner among the poker hands of each row."""

@overload
def showdown(data: _Frame, *, totals: Literal[True], **keywords: Unpack[_Showdown]) -> tuple[_Frame, _Totals]:
    """Find the winner among the poker hands of each row."""

@overload
def showdown(data: object, *, totals: Literal[False] = False, **keywords: Unpack[_Showdown]) -> pa.Table:
    """Find the winner among the poker hands of each row."""

@overload
def showdown(data: object, *, totals: Literal[True], **keywords: Unpack[_Showdown]) -> tuple[pa.Table, _Totals]:
    """Find the winner among the poker hands of each row."""

class _Equity(TypedDict, total=False):
    column: _Column | Sequence[_Columns] | None
    board_column: _Columns | None
    street: str | None
    street_column: _Column | None
    format: str | None
    game_column: _Column | None
    royal_suit: str | None
    no_wheel: bool | None
    group: _Column | None
    groups_per_file: bool | None
    folded: _Columns | None
    names: bool | None
    opponents: int | None
    opponents_column: _Column | None
    dead: str | None
    dead_column: _Columns | None
    outcomes: bool | None
    margin: float | None
    game: str | None
    low: bool | None
    delimiter: str | None
    input_header: bool | str | None
    add_key: _Texts | None
    ignore_column: _Column | Sequence[_Columns] | None
    encoding: str | None
    sheet: str | None
    exclude: _Texts | None
    shard: str | None
    file_column: str | None
    expect: _Texts | Mapping[str, _Column] | None
    skip_incomplete: bool | None
    strict: bool | None
    threads: int | None
    progress: str | None
    quiet: bool | None

@overload
def equity(data: _Frame, *, totals: Literal[False] = False, **keywords: Unpack[_Equity]) -> _Frame:
    """Give each hand or range its share of the pot over every way to finish the board."""

@overload
def equity(data: _Frame, *, totals: Literal[True], **keywords: Unpack[_Equity]) -> tuple[_Frame, _Totals]:
    """Give each hand or range its share of the pot over every way to finish the board."""

@overload
def equity(data: object, *, totals: Literal[False] = False, **keywords: Unpack[_Equity]) -> pa.Table:
    """Give each hand or range its share of the pot over every way to finish the board."""

@overload
def equity(data: object, *, totals: Literal[True], **keywords: Unpack[_Equity]) -> tuple[pa.Table, _Totals]:
    """Give each hand or range its share of the pot over every way to finish the board."""

class _History(TypedDict, total=False):
    per: str | None
    hero: bool | None
    players: str | PathLike[str] | None
    by: _Column | Sequence[_Columns] | None
    encoding: str | None
    sheet: str | None
    exclude: _Texts | None
    shard: str | None
    file_column: str | None
    expect: _Texts | Mapping[str, _Column] | None
    skip_incomplete: bool | None
    strict: bool | None
    threads: int | None
    progress: str | None
    quiet: bool | None

@overload
def history(data: object, *, totals: Literal[False] = False, **keywords: Unpack[_History]) -> pa.Table:
    """Replay poker hand histories in PHH or a site's text, and audit their payouts."""

@overload
def history(data: object, *, totals: Literal[True], **keywords: Unpack[_History]) -> tuple[pa.Table, _Totals]:
    """Replay poker hand histories in PHH or a site's text, and audit their payouts."""

class _Mahjong(TypedDict, total=False):
    column: _Columns | None
    delimiter: str | None
    input_header: bool | str | None
    add_key: _Texts | None
    ignore_column: _Column | Sequence[_Columns] | None
    encoding: str | None
    sheet: str | None
    exclude: _Texts | None
    shard: str | None
    file_column: str | None
    expect: _Texts | Mapping[str, _Column] | None
    skip_incomplete: bool | None
    strict: bool | None
    threads: int | None
    progress: str | None
    quiet: bool | None

@overload
def mahjong(data: _Frame, *, totals: Literal[False] = False, **keywords: Unpack[_Mahjong]) -> _Frame:
    """Score single-suit mahjong hands."""

@overload
def mahjong(data: _Frame, *, totals: Literal[True], **keywords: Unpack[_Mahjong]) -> tuple[_Frame, _Totals]:
    """Score single-suit mahjong hands."""

@overload
def mahjong(data: object, *, totals: Literal[False] = False, **keywords: Unpack[_Mahjong]) -> pa.Table:
    """Score single-suit mahjong hands."""

@overload
def mahjong(data: object, *, totals: Literal[True], **keywords: Unpack[_Mahjong]) -> tuple[pa.Table, _Totals]:
    """Score single-suit mahjong hands."""

class _Riichi(TypedDict, total=False):
    rules: str | None
    kiriage: bool | None
    no_kiriage: bool | None
    double_yakuman: bool | None
    no_double_yakuman: bool | None
    counted_yakuman: bool | None
    no_counted_yakuman: bool | None
    yakuman_stacking: bool | None
    no_yakuman_stacking: bool | None
    open_tanyao: bool | None
    no_open_tanyao: bool | None
    red_fives: bool | None
    no_red_fives: bool | None
    renhou: bool | None
    no_renhou: bool | None
    double_wind_fu: str | None
    players: int | None
    column: _Columns | None
    bracket_calls: bool | None
    format: str | None
    explain: bool | None
    delimiter: str | None
    input_header: bool | str | None
    add_key: _Texts | None
    ignore_column: _Column | Sequence[_Columns] | None
    encoding: str | None
    sheet: str | None
    exclude: _Texts | None
    shard: str | None
    file_column: str | None
    expect: _Texts | Mapping[str, _Column] | None
    skip_incomplete: bool | None
    strict: bool | None
    threads: int | None
    progress: str | None
    quiet: bool | None

@overload
def riichi(data: _Frame, *, totals: Literal[False] = False, **keywords: Unpack[_Riichi]) -> _Frame:
    """Score riichi mahjong wins: han, fu, payment and yaku."""

@overload
def riichi(data: _Frame, *, totals: Literal[True], **keywords: Unpack[_Riichi]) -> tuple[_Frame, _Totals]:
    """Score riichi mahjong wins: han, fu, payment and yaku."""

@overload
def riichi(data: object, *, totals: Literal[False] = False, **keywords: Unpack[_Riichi]) -> pa.Table:
    """Score riichi mahjong wins: han, fu, payment and yaku."""

@overload
def riichi(data: object, *, totals: Literal[True], **keywords: Unpack[_Riichi]) -> tuple[pa.Table, _Totals]:
    """Score riichi mahjong wins: han, fu, payment and yaku."""

class _Shanten(TypedDict, total=False):
    form: str | None
    players: int | None
    column: _Columns | None
    bracket_calls: bool | None
    format: str | None
    seen_column: _Columns | None
    delimiter: str | None
    input_header: bool | str | None
    add_key: _Texts | None
    ignore_column: _Column | Sequence[_Columns] | None
    encoding: str | None
    sheet: str | None
    exclude: _Texts | None
    shard: str | None
    file_column: str | None
    expect: _Texts | Mapping[str, _Column] | None
    skip_incomplete: bool | None
    strict: bool | None
    threads: int | None
    progress: str | None
    quiet: bool | None

@overload
def shanten(data: _Frame, *, totals: Literal[False] = False, **keywords: Unpack[_Shanten]) -> _Frame:
    """Give each mahjong hand its shanten, and its useful tiles or waits."""

@overload
def shanten(data: _Frame, *, totals: Literal[True], **keywords: Unpack[_Shanten]) -> tuple[_Frame, _Totals]:
    """Give each mahjong hand its shanten, and its useful tiles or waits."""

@overload
def shanten(data: object, *, totals: Literal[False] = False, **keywords: Unpack[_Shanten]) -> pa.Table:
    """Give each mahjong hand its shanten, and its useful tiles or waits."""

@overload
def shanten(data: object, *, totals: Literal[True], **keywords: Unpack[_Shanten]) -> tuple[pa.Table, _Totals]:
    """Give each mahjong hand its shanten, and its useful tiles or waits."""

class _Discard(TypedDict, total=False):
    form: str | None
    players: int | None
    column: _Columns | None
    bracket_calls: bool | None
    format: str | None
    seen_column: _Columns | None
    all: bool | None
    delimiter: str | None
    input_header: bool | str | None
    add_key: _Texts | None
    ignore_column: _Column | Sequence[_Columns] | None
    encoding: str | None
    sheet: str | None
    exclude: _Texts | None
    shard: str | None
    file_column: str | None
    expect: _Texts | Mapping[str, _Column] | None
    skip_incomplete: bool | None
    strict: bool | None
    threads: int | None
    progress: str | None
    quiet: bool | None

@overload
def discard(data: _Frame, *, totals: Literal[False] = False, **keywords: Unpack[_Discard]) -> _Frame:
    """Find the best tile to discard from each mahjong hand that has just drawn."""

@overload
def discard(data: _Frame, *, totals: Literal[True], **keywords: Unpack[_Discard]) -> tuple[_Frame, _Totals]:
    """Find the best tile to discard from each mahjong hand that has just drawn."""

@overload
def discard(data: object, *, totals: Literal[False] = False, **keywords: Unpack[_Discard]) -> pa.Table:
    """Find the best tile to discard from each mahjong hand that has just drawn."""

@overload
def discard(data: object, *, totals: Literal[True], **keywords: Unpack[_Discard]) -> tuple[pa.Table, _Totals]:
    """Find the best tile to discard from each mahjong hand that has just drawn."""

class _RiichiHistory(TypedDict, total=False):
    per: str | None
    players: str | PathLike[str] | None
    rules: str | None
    kiriage: bool | None
    no_kiriage: bool | None
    double_yakuman: bool | None
    no_double_yakuman: bool | None
    counted_yakuman: bool | None
    no_counted_yakuman: bool | None
    yakuman_stacking: bool | None
    no_yakuman_stacking: bool | None
    open_tanyao: bool | None
    no_open_tanyao: bool | None
    red_fives: bool | None
    no_red_fives: bool | None
    renhou: bool | None
    no_renhou: bool | None
    double_wind_fu: str | None
    encoding: str | None
    sheet: str | None
    exclude: _Texts | None
    shard: str | None
    file_column: str | None
    expect: _Texts | Mapping[str, _Column] | None
    skip_incomplete: bool | None
    strict: bool | None
    threads: int | None
    progress: str | None
    quiet: bool | None

@overload
def riichi_history(data: object, *, totals: Literal[False] = False, **keywords: Unpack[_RiichiHistory]) -> pa.Table:
    """Replay riichi game logs in mjai or tenhou.net/6 JSON, and audit their payments."""

@overload
def riichi_history(
    data: object, *, totals: Literal[True], **keywords: Unpack[_RiichiHistory]
) -> tuple[pa.Table, _Totals]:
    """Replay riichi game logs in mjai or tenhou.net/6 JSON, and audit their payments."""

class _Kakuro(TypedDict, total=False):
    grade: bool | None
    column: _Column | None
    format: str | None
    timeout: float | None
    delimiter: str | None
    input_header: bool | str | None
    add_key: _Texts | None
    ignore_column: _Column | Sequence[_Columns] | None
    encoding: str | None
    sheet: str | None
    exclude: _Texts | None
    shard: str | None
    file_column: str | None
    expect: _Texts | Mapping[str, _Column] | None
    skip_incomplete: bool | None
    strict: bool | None
    threads: int | None
    progress: str | None
    quiet: bool | None

@overload
def kakuro(data: _Frame, *, totals: Literal[False] = False, **keywords: Unpack[_Kakuro]) -> _Frame:
    """Solve kakuro puzzles, and prove each solution unique."""

@overload
def kakuro(data: _Frame, *, totals: Literal[True], **keywords: Unpack[_Kakuro]) -> tuple[_Frame, _Totals]:
    """Solve kakuro puzzles, and prove each solution unique."""

@overload
def kakuro(data: object, *, totals: Literal[False] = False, **keywords: Unpack[_Kakuro]) -> pa.Table:
    """Solve kakuro puzzles, and prove each solution unique."""

@overload
def kakuro(data: object, *, totals: Literal[True], **keywords: Unpack[_Kakuro]) -> tuple[pa.Table, _Totals]:
    """Solve kakuro puzzles, and prove each solution unique."""
