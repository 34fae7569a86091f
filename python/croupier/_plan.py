"""A command whose columns are settled, and scoring frames with it."""

from __future__ import annotations

from copy import copy
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from . import _core, _lazy, _spark
from ._frames import Frame, PandasFrame, check_names, frame_of, is_deferred, is_instance
from ._keywords import Call
from ._remarks import Reporter, errors_respelled, progress, warn

# The results of slow items come in many small chunks. Chunks below this size are combined, as they slow later steps.
LEAST_CHUNK_ROWS = 2048


class Plan:
    """A command that has settled how a table is read. Call it on any part of that table.

    It can be pickled, and then holds the table's first rows as text.
    """

    schema: pa.Schema
    """The columns of a scored part."""

    def __init__(self, call: Call, sample: Any) -> None:
        call.refuse_file_keywords()
        frame = frame_of(_head(sample), call.item)
        if isinstance(frame, PandasFrame):
            _refuse_labels_as_numbers(call, frame)
        head = frame.arrow(range(len(frame.names)), _core.SAMPLED_ROWS)
        self.__setstate__((call, frame.names, _core.sample(head), frame.schema(head)))
        for warning in self._core.warnings:
            warn(call, warning)

    def __getstate__(self) -> tuple[Call, list[str], list[list[str]], pa.Schema]:
        return self._state

    def __setstate__(self, state: tuple[Call, list[str], list[list[str]], pa.Schema]) -> None:
        self._state = state
        self._call, self._names, rows, own = state
        with errors_respelled(self._call):
            self._core = _core.FramePlan(self._call.arguments(), self._names, rows)
        self.schema = pa.schema([*own, *self._core.schema], own.metadata)

    def __repr__(self) -> str:
        return f"<croupier.Plan of {self._call.command} for {', '.join(self._names)}>"

    def __call__(self, part: Any, *, totals: bool = False) -> Any:
        """Scores a frame with the sample's columns, and gives one of the same kind."""
        if not is_deferred(part):
            scored, sums = self._score(frame_of(part, self._call.item), Reporter(self._call))
            return (scored, sums) if totals else scored
        if totals:
            raise _core.Error("totals=True needs the rows at once, and this frame is scored later; count its results")
        if is_instance(part, "polars", "LazyFrame"):
            check_names(part.collect_schema().names(), self._names)
            return _lazy.score(part, self._core, self._batch_scorer)
        check_names(part.columns, self._names)
        return _spark.score(part, self._core, self._with_defaults(threads=1, progress="never")._batch_scorer)

    def _with_defaults(self, **defaults: Any) -> Plan:
        call, names, rows, own = self._state
        given = {keyword: value for keyword, value in call.keywords.items() if value is not None}
        other = copy(self)
        other.__setstate__((Call(call.command, defaults | given), names, rows, own))
        return other

    def _batch_scorer(self, is_in_batches: bool = True) -> _lazy.BatchScorer:
        """A scorer for the batches of one frame, which gives each kind of warning only once."""
        reporter = Reporter(self._call, is_in_batches)
        return lambda batch, first_row: self._score(frame_of(batch, ""), reporter, first_row)[0]

    def _score(self, frame: Frame, reporter: Reporter, first_row: int = 0) -> tuple[Any, dict[str, int]]:
        cells = frame.arrow_as(self._names, self._core.needed_columns)
        has_views = frame.has_views and self._core.sort_column is None
        with errors_respelled(self._call), progress(self._call) as show:
            batches, origins, keys, remarks = self._core.score(cells, first_row, has_views, show)
        results = batches.read_all()
        if results.num_rows < LEAST_CHUNK_ROWS * results.column(0).num_chunks:
            results = results.combine_chunks()
        if keys is not None:
            order = pc.sort_indices(keys)
            results, origins = results.take(order), order if origins is None else origins.take(order)
        return frame.joined(results, origins), reporter.report(remarks)


def _head(data: Any) -> Any:
    """The first rows of a lazy or a Spark frame; any other data as it is."""
    if is_instance(data, "polars", "LazyFrame"):
        return data.head(_core.SAMPLED_ROWS).collect()
    if is_instance(data, "pyspark.sql", "DataFrame"):
        return data.limit(_core.SAMPLED_ROWS).toArrow()
    return data


def _refuse_labels_as_numbers(call: Call, frame: PandasFrame) -> None:
    for keyword, number in call.column_numbers():
        labels = frame.names
        if str(number) in labels and 1 <= number <= len(labels) and labels[number - 1] != str(number):
            raise _core.Error(
                f"{keyword}={number} could be the column with that label, or column {number} from the left; "
                "give the columns names, as with add_prefix"
            )
