"""The kinds of frame in memory: how each gives its columns as Arrow, and how it takes the results."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, ClassVar

import pyarrow as pa

from . import _core

UNNAMED_LEVEL = "__index_level_"
UNCONVERTIBLE = (pa.ArrowException, OverflowError, TypeError, ValueError)


class Frame(ABC):
    """A frame in memory. The results are joined to its own columns, which are neither copied nor changed."""

    has_views: ClassVar[bool] = False
    """Whether the frame's library holds text as Arrow's string views."""

    def __init__(self, data: Any, names: list[str]) -> None:
        self.data = data
        self.names = names

    def arrow(self, columns: Iterable[int], rows: int | None = None) -> pa.Table:
        """The columns with these indices as a table; with `rows`, only that many rows."""
        columns = list(columns)
        return pa.Table.from_arrays([self.column(at, rows) for at in columns], [self.names[at] for at in columns])

    def schema(self, sample: pa.Table) -> pa.Schema:
        """The schema of the columns that stand before the results."""
        return sample.schema

    def arrow_as(self, names: list[str], columns: list[int]) -> pa.Table:
        """The `columns` of a part whose sample had these `names`. An unnamed index that the part lacks is null."""
        check_names(self.names, names)
        table = self.arrow(at for at in columns if at < len(self.names))
        for at in columns[table.num_columns :]:
            table = table.append_column(names[at], pa.nulls(len(self.data)))
        return table

    @abstractmethod
    def column(self, at: int, rows: int | None) -> pa.Array | pa.ChunkedArray: ...

    @abstractmethod
    def joined(self, results: pa.Table, origins: pa.Array | None) -> Any:
        """The frame with the `results` as further columns. `origins` gives the frame's row for each result row."""


class ArrowFrame(Frame):
    def __init__(self, data: pa.Table) -> None:
        super().__init__(data, data.column_names)

    def arrow(self, columns: Iterable[int], rows: int | None = None) -> pa.Table:
        return self.data.select(list(columns)).slice(0, rows)

    def column(self, at: int, rows: int | None) -> pa.ChunkedArray:
        return self.data.column(at)[:rows]

    def joined(self, results: pa.Table, origins: pa.Array | None) -> pa.Table:
        own = self.data.columns if origins is None else [_taken(column, origins) for column in self.data.columns]
        schema = pa.schema([*self.data.schema, *results.schema], self.data.schema.metadata)
        return pa.Table.from_arrays([*own, *results.columns], schema=schema)


class PolarsFrame(Frame):
    has_views = True

    def __init__(self, data: Any) -> None:
        super().__init__(data, data.columns)

    def column(self, at: int, rows: int | None) -> pa.Array | pa.ChunkedArray:
        import polars

        series = self.data.to_series(at).slice(0, rows)
        # Older releases of Polars export invalid slices of nested types, and a wrong stream of dates.
        if series.dtype == polars.Array:
            series = series.gather(polars.int_range(len(series), eager=True))
        with suppress(*UNCONVERTIBLE):
            if series.dtype != polars.Object:
                chunks = [chunk.to_arrow(compat_level=polars.CompatLevel.newest()) for chunk in series.get_chunks()]
                column = pa.chunked_array(chunks)
                column.validate()
                return column
        return _as_texts(series.to_list())

    def joined(self, results: pa.Table, origins: pa.Array | None) -> Any:
        import polars

        own = self.data if origins is None else self.data[polars.Series(origins)]
        return own.hstack(polars.DataFrame(polars.from_arrow(results, rechunk=False)))


class PandasFrame(Frame):
    """The levels of the index are read as further columns, as in Parquet, unless they are unnamed row numbers."""

    def __init__(self, data: Any) -> None:
        index, names = data.index, [str(label) for label in data.columns]
        is_numbering = index.nlevels == 1 and index.name is None and index.dtype.kind in "iu"
        for level, name in enumerate([] if is_numbering else index.names):
            names.append(f"{UNNAMED_LEVEL}{level}__" if name is None or str(name) in names else str(name))
        super().__init__(data, names)

    def schema(self, sample: pa.Table) -> pa.Schema:
        return pa.schema(list(sample.schema)[: self.data.shape[1]])

    def column(self, at: int, rows: int | None) -> pa.Array | pa.ChunkedArray:
        level = at - self.data.shape[1]
        values = self.data.iloc[:rows, at] if level < 0 else self.data.index[:rows].get_level_values(level)
        try:
            return pa.array(values, from_pandas=True)
        except UNCONVERTIBLE:
            return _as_texts(
                None if is_missing else each for each, is_missing in zip(values, values.isna(), strict=True)
            )

    def joined(self, results: pa.Table, origins: pa.Array | None) -> Any:
        import pandas

        own = self.data.copy(deep=False) if origins is None else self.data.take(origins.to_numpy().astype("int64"))
        # With NumPy's types, one rejected row would turn integers into floats, and a part's types would differ.
        text = pandas.Series([""]).dtype
        text = text if isinstance(text, pandas.StringDtype) else pandas.StringDtype("pyarrow")
        nullable = {pa.int64(): pandas.Int64Dtype(), pa.bool_(): pandas.BooleanDtype(), pa.string(): text}
        for name, column in zip(results.column_names, results.columns, strict=True):
            own[name] = column.to_pandas(types_mapper=nullable.get).array
        return own


def check_names(part: list[str], sample: list[str]) -> None:
    ours, theirs = ([name for name in names if not name.startswith(UNNAMED_LEVEL)] for names in (part, sample))
    if ours != theirs or part[: len(sample)] != sample[: len(part)]:
        raise _core.Error(f"this part has the columns {part}, and the plan is for {sample}")


def is_instance(data: Any, module: str, name: str) -> bool:
    """`isinstance` without importing `module`: a caller who has such a frame has imported it already."""
    return isinstance(data, getattr(sys.modules.get(module), name, ()))


def is_deferred(data: Any) -> bool:
    """Whether a frame's rows come only when its own library asks for them."""
    return is_instance(data, "polars", "LazyFrame") or is_instance(data, "pyspark.sql", "DataFrame")


def frame_of(data: Any, item: str) -> Frame:
    """Wraps any data in memory. A lone column without a name is called `item`."""
    if isinstance(data, Frame):
        return data
    if is_instance(data, "polars", "DataFrame"):
        return PolarsFrame(data)
    if is_instance(data, "pandas", "DataFrame"):
        return PandasFrame(data)
    if isinstance(data, pa.Table | pa.RecordBatch | pa.RecordBatchReader | dict):
        return ArrowFrame(data if isinstance(data, pa.Table) else pa.table(data))
    if is_instance(data, "pyarrow.dataset", "Dataset"):
        return ArrowFrame(data.to_table())
    if is_instance(data, "pandas", "Series"):
        column = PandasFrame(data.to_frame()).arrow([0]).column(0)
    elif hasattr(data, "__arrow_c_stream__"):
        column = pa.chunked_array(data)
    elif hasattr(data, "__arrow_c_array__"):
        column = pa.chunked_array([data if isinstance(data, pa.Array) else pa.array(data)])
    elif isinstance(data, list | tuple) or getattr(data, "ndim", None) == 1:
        column = pa.chunked_array([_as_array(data)])
    else:
        kind = f"{type(data).__module__}.{type(data).__name__}".removeprefix("builtins.")
        raise TypeError(
            f"expected a frame of Polars, pandas, pyarrow or Spark, not {kind}; see croupier.plan for others"
        )
    if pa.types.is_struct(column.type):
        return ArrowFrame(pa.Table.from_arrays(column.flatten(), schema=pa.schema(list(column.type))))
    name = getattr(data, "name", None)
    return ArrowFrame(pa.table({name if name and isinstance(name, str) else item: column}))


def _as_array(values: Any) -> pa.Array:
    # pyarrow would import pandas to look at a list.
    with suppress(TypeError, OverflowError, UnicodeError):
        return _core.text_array(values)
    try:
        return pa.array(values, from_pandas=True)
    except UNCONVERTIBLE as error:
        raise _core.Error(f"the list cannot be one column ({error})") from None


def _as_texts(values: Iterable[Any]) -> pa.Array:
    """Converts values that share no Arrow type to text."""
    return pa.array([None if value is None else str(value) for value in values], pa.large_string())


def _taken(column: pa.ChunkedArray, rows: pa.Array) -> pa.ChunkedArray | pa.Array:
    """`column.take(rows)`, also for types with views or runs at any depth, which pyarrow cannot take from."""
    if pa.types.is_string_view(column.type):
        return column.cast(pa.large_string()).take(rows).cast(column.type)
    try:
        return column.take(rows)
    except pa.ArrowNotImplementedError:
        values = column.to_pylist()
        return pa.array([values[row] for row in rows.to_pylist()], column.type)
