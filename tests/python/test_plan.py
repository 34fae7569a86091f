"""A plan reads every part of a table alike, here and on Spark."""

import pickle

import polars as pl
import pyarrow as pa
import pyarrow.csv
import pytest
from conftest import HIGH, PAIR, REPO, ROYAL, by_program

import croupier

DEALS = pa.table({"ann": ["2h2d", None], "bob": ["3h3d"] * 2, "cy": ["AsKs"] * 2, "board": ["QsJsTs4c9c"] * 2})


def test_a_seat_that_is_empty_in_a_part_is_still_a_seat():
    plan = pickle.loads(pickle.dumps(croupier.plan("showdown", DEALS)))
    assert plan(DEALS[1:])["winners"].to_pylist() == ["p3"]
    assert plan(pl.from_arrow(DEALS[1:]).with_columns(ann=None))["winners"].to_list() == ["p3"]
    assert plan(DEALS[1:]).schema == plan(DEALS[:0]).schema == plan.schema
    frame = DEALS.to_pandas()
    assert plan(frame[1:]).dtypes.equals(plan(frame[:0]).dtypes)


def test_an_unnamed_index_need_not_be_in_every_part():
    numbered = DEALS.to_pandas()
    lettered = numbered.set_axis(["a", "b"])
    for sample, part in [(numbered, lettered), (lettered, numbered), (lettered, pl.from_arrow(DEALS))]:
        assert list(croupier.plan("showdown", sample)(part)["winners"]) == ["p3", "p3"]


def test_a_pickle_holds_only_the_first_rows():
    assert len(pickle.dumps(croupier.plan("poker", [PAIR] * 1_000_000))) < 50_000


def test_a_part_with_other_columns_is_refused():
    with pytest.raises(croupier.Error, match="this part has the columns"):
        croupier.plan("showdown", DEALS)(DEALS.select([1, 0, 2, 3]))
    with pytest.raises(croupier.Error, match="no command 'bridge'"):
        croupier.plan("bridge", DEALS)


def on_spark(spark, command, table, **keywords):
    scored = getattr(croupier, command)(spark.createDataFrame(table).repartition(5), **keywords)
    assert "MapInArrow" in scored._jdf.queryExecution().toString()
    return pl.from_arrow(scored.toArrow())


def test_spark_scores_on_its_executors(spark):
    deals = pa.csv.read_csv(REPO / "inputs/holdem.csv")
    deals = deals.rename_columns(["deal.id", *deals.column_names[1:]])
    assert on_spark(spark, "showdown", deals).sort("deal.id").equals(pl.from_arrow(by_program("showdown", deals)))
    with pytest.raises(croupier.Error, match="totals=True"):
        croupier.showdown(spark.createDataFrame(deals), totals=True)


def test_spark_gathers_the_rows_of_a_deal(spark):
    ids = [f"{' ' * (row % 3)}{row // 3}" for row in range(300)]
    seats = pa.table({"n": range(300), "group": ids, "hand": [PAIR, ROYAL, HIGH] * 100})
    wanted = pl.from_arrow(by_program("showdown", seats, "--group group"))
    assert on_spark(spark, "showdown", seats, group="GROUP").sort("n").equals(wanted)


def test_spark_sorts_all_partitions_as_one(spark):
    hands = pa.table({"hand": [HIGH, "AsAs", PAIR, "As", ROYAL] * 9})
    wanted = pl.from_arrow(by_program("poker", hands, "--sort --skip-incomplete"))
    assert on_spark(spark, "poker", hands, sort=True, skip_incomplete=True).equals(wanted)
