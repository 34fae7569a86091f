"""The native module; see src/python."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypedDict, final, type_check_only

import pyarrow as pa

VERSION: str
SAMPLED_ROWS: int

class Error(ValueError): ...

@type_check_only
class Flag(TypedDict):
    name: str
    value: str | None
    choices: list[str]
    is_repeatable: bool
    is_for_files: bool
    help: str

@type_check_only
class Command(TypedDict):
    name: str
    summary: str
    reads_tables: bool
    item: str | None
    flags: list[Flag]

Remarks: TypeAlias = tuple[list[tuple[str, int]], list[str], list[str]]
Show: TypeAlias = Callable[[float | None, str], None]

@final
class FramePlan:
    schema: pa.Schema
    needed_columns: list[int]
    group_column: int | None
    sort_column: int | None
    is_row_for_row: bool
    is_quick: bool
    warnings: list[str]

    def __new__(cls, args: list[str], names: list[str], rows: list[list[str]]) -> FramePlan: ...
    def score(
        self, table: pa.Table, first_row: int, has_views: bool, show: Show
    ) -> tuple[pa.RecordBatchReader, pa.Array | None, pa.Array | None, Remarks]: ...

def commands() -> list[Command]: ...
def sample(table: pa.Table) -> list[list[str]]: ...
def text_array(texts: Sequence[str | None]) -> pa.Array: ...
def score_files(args: list[str], texts: list[str], show: Show) -> tuple[bytes, Remarks]: ...
def main(args: list[str]) -> int: ...
