"""Scores a Polars `LazyFrame` when it is collected."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pyarrow as pa

from . import _core

BatchScorer = Callable[[Any, int], Any]
"""Scores a frame in memory, whose first row has the given number."""
ROW_NUMBER = "__croupier_row__"


def score(frame: Any, plan: _core.FramePlan, new_scorer: Callable[[bool], BatchScorer]) -> Any:
    """Adds the results to a lazy `frame`. `new_scorer` is told whether the rows come in several batches."""
    import polars

    has_lone_rows = plan.group_column is None and plan.sort_column is None
    # Polars streams on threads that Ctrl-C does not reach, and a batch of slow items takes minutes.
    is_streamed = has_lone_rows and plan.is_quick
    score_batch = new_scorer(is_streamed)

    def score_numbered(batch: Any) -> Any:
        return score_batch(batch.drop(ROW_NUMBER), batch[ROW_NUMBER].first() or 0)

    # Later steps are not pushed down: any column may bear on a result, and a filter could take a player out of a deal.
    return frame.with_row_index(ROW_NUMBER).map_batches(
        score_numbered,
        schema={**frame.collect_schema(), **polars.DataFrame(pa.Table.from_batches([], plan.schema)).schema},
        streamable=is_streamed,
        slice_pushdown=has_lone_rows and plan.is_row_for_row,
        predicate_pushdown=False,
        projection_pushdown=False,
    )
