"""A frame's result is what the program writes from Parquet to Parquet."""

import csv
import datetime as dt
import io
import uuid
from decimal import Decimal

import polars as pl
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq
import pytest
from conftest import HIGH, PAIR, REPO, ROYAL, by_program, program

import croupier

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def sample(name):
    return pa.csv.read_csv(REPO / "inputs" / name)


def generated(*arguments):
    assert program("generate", *arguments, "-o", "made.parquet").returncode == 0
    return pq.read_table("made.parquet")


def seats(deals):
    """Deals of three players, so that every boundary of a power of two cuts one."""
    return pa.table({"deal": [row // 3 for row in range(3 * deals)], "hand": [PAIR, ROYAL, HIGH] * deals})


FAULTY = pa.table({"id": range(6), "hand": [PAIR, "AsAs", None, ROYAL, "As", PAIR], "label": [1, 1, 1, 9, 1, 2]})
CASES = {
    "poker": ("poker", lambda: sample("poker.csv"), {"explain": True, "no_wheel": True}, "--explain --no-wheel"),
    "many blocks": ("poker", lambda: generated("poker", "--count", 200_000), {}, ""),
    "sorted": ("poker", lambda: FAULTY, {"sort": True, "skip_incomplete": True}, "--sort --skip-incomplete"),
    "labels": ("poker", lambda: FAULTY, {"expect": {"class": "label"}}, "--expect class=label"),
    "late fault": ("poker", lambda: pa.table({"hand": [PAIR] * 3000 + ["As", PAIR]}), {}, ""),
    "late board": ("poker", lambda: pa.table({"hand": [PAIR] * 1501, "x": [None] * 1500 + ["2c2s3d"]}), {}, ""),
    "names taken": ("poker", lambda: pa.table({"hand": [PAIR], "Rank": [3], "error": ["x"]}), {}, ""),
    "showdown": ("showdown", lambda: sample("holdem.csv"), {"names": True}, "--names"),
    "groups": ("showdown", lambda: seats(20_000), {"group": "deal"}, "--group deal"),
    "equity": ("equity", lambda: sample("holdem.csv")[:20], {"street": "flop"}, "--street flop"),
    "mahjong": ("mahjong", lambda: sample("mahjong.csv"), {}, ""),
    "riichi": ("riichi", lambda: sample("riichi.csv"), {"rules": "ema"}, "--rules ema"),
    "shanten": ("shanten", lambda: sample("shanten.csv"), {}, ""),
    "discard": ("discard", lambda: generated("discard", "--count", 3000), {"all": True}, "--all"),
    "kakuro": (
        "kakuro",
        lambda: pa.table({"puzzle": (REPO / "inputs/kakuro-classic.txt").read_text().split()}),
        {"grade": True},
        "--grade",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_each_kind_of_frame_gets_the_programs_result(case):
    command, make, keywords, flags = CASES[case]
    table, score = make(), getattr(croupier, command)
    wanted = by_program(command, table, flags)
    chunked = pa.Table.from_batches(table.to_batches(max(2, len(table) // 7)))
    for given in [table, chunked]:
        scored = score(given, **keywords)
        scored.validate(full=True)
        assert scored.equals(wanted)
    frame, wanted_frame = pl.from_arrow(table), pl.from_arrow(wanted)
    for scored in [score(frame, **keywords), score(frame.lazy(), **keywords).collect(engine="streaming")]:
        assert scored.schema == wanted_frame.schema and scored.equals(wanted_frame)
    assert pl.from_pandas(score(table.to_pandas(), **keywords)).equals(wanted_frame)


def test_blocks_on_huge_pages_hold_every_row():
    rows = 9_000_001
    hands = pl.Series("hand", [PAIR, ROYAL, HIGH]).gather(pl.int_range(rows, eager=True) % 3)
    scored = croupier.poker(hands.to_frame()).group_by("hand", "category", "rank").len().sort("rank")
    assert scored.drop("hand", "rank").rows() == [("Royal Straight Flush", 3e6), ("Pair", 3e6 + 1), ("High Card", 3e6)]


def test_totals_are_the_programs():
    pq.write_table(FAULTY, "in.parquet")
    program("poker", "in.parquet", "--totals", "totals.csv")
    with open("totals.csv") as file:
        wanted = [(metric, int(value)) for metric, value in list(csv.reader(file))[1:]]
    assert list(croupier.poker(FAULTY, totals=True)[1].items()) == wanted


def test_values_of_every_type_become_the_cells_that_parquet_gives():
    moment = dt.datetime(2024, 3, 1, 12, 30, 0, 5000)
    texts = ["gone", 'a "b"\\\n♠', None, "more than twelve bytes, and than sixteen"]
    lists = [["x"], ["As", None, 'K"'], None, []]
    columns = [pa.array(texts, kind) for kind in (pa.string(), pa.large_string(), pa.string_view())]
    columns += [pa.array(texts).dictionary_encode(), pa.nulls(4), pa.array([True, False, None, True])]
    columns += [pa.array([b"", b"a\xff", None, b"ok"], kind) for kind in (pa.binary(), pa.binary_view())]
    columns += [pa.array([1, -5, None, 127], kind) for kind in (pa.int8(), pa.int16(), pa.int32(), pa.int64())]
    columns += [pa.array([1, 2**bits - 1, None, 0], f"uint{bits}") for bits in (8, 16, 32, 64)]
    columns += [pa.array([0, 0.5, None, float("nan")]).cast(f"float{bits}") for bits in (16, 32, 64)]
    money = [Decimal(1), Decimal("-12.50"), None, Decimal("0.05")]
    columns += [pa.array(money, kind(9, 2)) for kind in (pa.decimal32, pa.decimal64, pa.decimal128, pa.decimal256)]
    columns += [pa.array([None, moment.date()] * 2, kind) for kind in (pa.date32(), pa.date64())]
    columns += [pa.array([None, moment.time()] * 2, kind) for kind in (pa.time32("ms"), pa.time64("ns"))]
    columns += [pa.array([None, moment] * 2, pa.timestamp(*how)) for how in (["ms"], ["ns", "Asia/Tokyo"])]
    columns += [pa.array([None, -90_000] * 2, pa.duration("ms"))]
    columns += [pa.array(lists, kind(pa.string())) for kind in (pa.list_, pa.large_list)]
    columns += [pa.array([[0, 0], [1, 2], [None, 4], [5, 6]], pa.list_(pa.int8(), 2))]
    ids = pa.array([uuid.uuid4().bytes] * 4, pa.uuid())
    columns += [ids, pa.ListArray.from_arrays(range(5), ids), pa.MapArray.from_arrays(range(5), [1, 2, 3, 4], ids)]
    columns += [pa.array([{}, {"a": 1.5, "b": [moment]}, None, {"a": float("nan")}])]
    columns += [pa.array([[], [(7, "x"), (8, None)], None, []], pa.map_(pa.int8(), pa.string()))]
    table = pa.table({"hand": [PAIR] * 4, **{f"x{at}": column for at, column in enumerate(columns)}})[1:]
    pq.write_table(table, "in.parquet")
    ran = program("poker", "in.parquet", "--keep-formulas", "--ignore-column", f"2-{table.num_columns}")
    wanted = [row[: table.num_columns] for row in list(csv.reader(io.StringIO(ran.stdout)))[1:]]
    assert len(wanted) == 3 and croupier._core.sample(table) == wanted


def test_a_field_that_wrongly_claims_to_be_a_uuid_is_read_as_its_own_type():
    field = pa.field("id", pa.string(), metadata={"ARROW:extension:name": "arrow.uuid"})
    assert croupier._core.sample(pa.table([["x"]], schema=pa.schema([field]))) == [["x"]]


def test_layouts_that_parquet_lacks_are_read_and_sorted():
    union = pa.UnionArray.from_dense(
        pa.array([1, 0, 1], pa.int8()), pa.array([0, 0, 1], pa.int32()), [pa.array([7]), pa.array([HIGH, ROYAL])]
    )
    runs = pa.RunEndEncodedArray.from_arrays([2, 3], [PAIR, ROYAL])
    views = pa.array([["2h"], None, ["As", "Ks"]], pa.list_view(pa.string_view()))
    table = pa.table({"hand": runs, "union": union, "views": views})
    assert croupier._core.sample(table[1:]) == [[PAIR, "7", ""], [ROYAL, ROYAL, '["As","Ks"]']]
    scored = croupier.poker(table, sort=True, ignore_column="union,views")
    assert scored.select([0, 1, 2]).to_pylist() == [table.to_pylist()[row] for row in (2, 0, 1)]


def test_a_record_past_the_limit_is_refused_by_its_row():
    hands = [PAIR] * 1500 + [" " * 900_000 + PAIR] * 9
    assert croupier.poker(hands)["rank"].unique().to_pylist() == [6048]
    with pytest.raises(croupier.Error, match="row 1509: a record is longer than the limit"):
        croupier.poker([*hands, "x" * 2**21])


def test_a_group_that_comes_back_stops_the_call():
    table = seats(20_000)
    with pytest.raises(croupier.Error, match='row 60000: the group "0" comes back'):
        croupier.showdown(pa.concat_tables([table, table[:3]]), group="deal")
