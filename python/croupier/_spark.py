"""Scores a Spark `DataFrame` on its executors."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from . import _core
from ._lazy import BatchScorer

GROUP, ORDER = "group", "order"
# The whitespace that the scorer ignores around a group's value.
PADDING = r"\A[ \t\n\f\r]+|[ \t\n\f\r]+\z"


def score(frame: Any, plan: _core.FramePlan, new_scorer: Callable[[], BatchScorer]) -> Any:
    """Adds the results to a Spark `frame`. `new_scorer` is sent to the executors, and called once for each task."""
    from pyspark.sql import functions
    from pyspark.sql.pandas.types import from_arrow_schema
    from pyspark.sql.types import StructType

    names, has_groups = frame.columns, plan.group_column is not None
    # Spark takes a dot in a name for a path, and cannot tell two columns of one name apart.
    places = [f"c{at}" for at in range(len(names) + len(plan.schema))]
    own, results = places[: len(names)], places[len(names) :]
    rows = frame.toDF(*own)
    added = from_arrow_schema(pa.schema(zip(results, plan.schema.types, strict=True)))
    schema = StructType([*rows.schema, *added])
    if plan.group_column is not None:
        rows = _gathered(rows, own[plan.group_column])

    def score_partition(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        score_batch, first_row = new_scorer(), 0
        for table in _whole_groups(batches) if has_groups else map(pa.table, batches):
            yield from score_batch(table.rename_columns(names), first_row).rename_columns(places).to_batches()
            first_row += table.num_rows

    scored = rows.mapInArrow(score_partition, schema)
    if plan.sort_column is not None:
        key, error = functions.col(results[plan.sort_column]), functions.col(results[-1])
        scored = scored.withColumn(ORDER, functions.monotonically_increasing_id())
        scored = scored.orderBy(key.asc_nulls_last(), error.isNotNull(), ORDER).drop(ORDER)
    return scored.toDF(*names, *plan.schema.names)


def _gathered(rows: Any, column: str) -> Any:
    """Makes neighbours of each group's rows, in their order, and adds a last column that tells groups apart."""
    from pyspark.sql import functions

    text = functions.coalesce(functions.col(column).cast("string"), functions.lit(""))
    key = functions.regexp_replace(text, PADDING, "").cast("binary")
    rows = rows.withColumns({GROUP: key, ORDER: functions.monotonically_increasing_id()})
    return rows.repartition(GROUP).sortWithinPartitions(GROUP, ORDER).drop(ORDER)


def _whole_groups(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Regroups batches into tables of whole groups. Spark ends a batch anywhere, so its last group is held back."""
    held: list[pa.RecordBatch] = []
    for batch in filter(len, batches):
        if start := pc.index(batch[GROUP], batch[GROUP][-1]).as_py():
            yield pa.Table.from_batches([*held, batch[:start]]).drop_columns(GROUP)
            held = []
        held.append(batch[start:])
    if held:
        yield pa.Table.from_batches(held).drop_columns(GROUP)
