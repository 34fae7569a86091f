"""What each kind of data gives back."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
import pytest
from conftest import HIGH, PAIR, REPO, ROYAL, program

import croupier

HANDS = [PAIR, ROYAL]


def address(table, name):
    return table[name].chunk(0).buffers()[1].address


def test_copied_columns_share_their_memory():
    table = pa.table({"id": [1, 2], "hand": HANDS})
    frame, pandas_frame = pl.from_arrow(table), table.to_pandas()
    assert address(croupier.poker(table), "hand") == address(table, "hand")
    assert address(croupier.poker(frame).to_arrow(), "id") == address(frame.to_arrow(), "id")
    assert np.shares_memory(croupier.poker(pandas_frame)["id"].to_numpy(), pandas_frame["id"].to_numpy())
    assert list(pandas_frame) == frame.columns == ["id", "hand"]


@pytest.mark.parametrize(
    "data",
    [
        HANDS,
        tuple(HANDS),
        np.array(HANDS),
        {"hand": HANDS},
        [{"hand": hand} for hand in HANDS],
        pa.array(HANDS),
        pa.record_batch({"hand": HANDS}),
        pa.table({"hand": HANDS}).to_reader(),
        pl.Series(HANDS),
        pd.Series(HANDS),
    ],
    ids=lambda data: type(data).__name__,
)
def test_other_data_gives_a_table(data):
    scored = croupier.poker(data)
    assert isinstance(scored, pa.Table)
    assert scored.select(["hand", "rank"]).to_pydict() == {"hand": HANDS, "rank": [6048, 1]}


def test_a_list_is_one_column_that_the_command_knows():
    assert croupier.showdown([f"{PAIR} {ROYAL}"])["winners"].to_pylist() == ["p2"]
    assert croupier.equity(["AhKh"], opponents=1)["equity_p1"][0].as_py() == pytest.approx(0.670446)
    assert croupier.mahjong([22233355777888])["score"].to_pylist() == [8]
    assert croupier.kakuro(["3,X,(v17),(v8),(h16),O,O,(h9),O,O"])["status"].to_pylist() == ["unique"]
    assert croupier.poker([]).schema == croupier.poker(HANDS).schema
    with pytest.raises(TypeError, match="expected a frame"):
        croupier.poker(7)


def test_pandas_keeps_its_index_and_has_integers_beside_a_rejected_row():
    frame = pd.DataFrame({"hand": [PAIR, "AsAs", ROYAL]}, index=pd.Index(["b", "b", "a"], name="who"))
    with pytest.warns(croupier.RejectedRows):
        scored = croupier.poker(frame, sort=True)
    assert scored.index.equals(frame.index[[2, 0, 1]]) and scored.index.name == "who"
    assert scored["rank"].dtype == "Int64" and scored["rank"].tolist() == [1, 6048, pd.NA]


def test_an_index_is_read_as_a_column():
    frame = pd.DataFrame({"deal": [1, 1], "who": ["a", "b"], "hand": HANDS}).set_index(["deal", "who"])
    assert croupier.showdown(frame, group="deal")["place"].to_dict() == {(1, "a"): 2, (1, "b"): 1}
    assert croupier.poker(pd.DataFrame({"n": [1, 2]}, index=HANDS))["rank"].tolist() == [6048, 1]


def test_columns_that_arrow_has_no_type_for_are_kept():
    notes = [object(), 2**70]
    frame = pd.DataFrame([[PAIR, notes[0], 1], [["As", "Ks", "Qs", "Js", "Ts"], notes[1], 2]], columns=[0, "a", "a"])
    scored = croupier.poker(frame)
    assert scored.iloc[:, 1].tolist() == notes and scored["rank"].tolist() == [6048, 1]
    frame = pl.DataFrame(
        [pl.Series("hand", HANDS), pl.Series("o", notes, pl.Object), pl.Series("i", [1, 2], pl.Int128)]
    )
    assert croupier.poker(frame).drop("category", "class", "error").rows() == [
        (*row, rank) for row, rank in zip(frame.rows(), [6048, 1], strict=True)
    ]


def test_a_number_that_is_also_another_columns_label_is_refused():
    frame = pd.DataFrame([HANDS])
    with pytest.raises(croupier.Error, match="could be the column with that label"):
        croupier.poker(frame, column=1)
    assert [croupier.poker(frame, column=column)["rank"][0] for column in (0, "1", 2)] == [6048, 6048, 1]


def test_a_lazy_frame_is_scored_when_it_is_collected():
    Path("in.csv").write_text(f"hand\n{ROYAL}\n{ROYAL}\n")
    lazy = croupier.poker(pl.scan_csv("in.csv"))
    Path("in.csv").write_text(f"hand\n{PAIR}\n{ROYAL}\n")
    assert lazy.filter(pl.col("rank") > 1).select("category").collect().rows() == [("Pair",)]
    with pytest.raises(croupier.Error, match="totals=True"):
        croupier.poker(pl.scan_csv("in.csv"), totals=True)


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_later_steps_take_no_player_out_of_a_lazy_deal(engine):
    lazy = croupier.showdown(pl.LazyFrame({"deal": [1, 1, 1], "hand": [PAIR, ROYAL, HIGH]}), group="deal")
    for step in [lazy.head(1), lazy.filter(pl.col("hand") == PAIR)]:
        assert step.select("place").collect(engine=engine).rows() == [(2,)]


def test_a_lazy_frame_in_batches_warns_once_and_raises_with_the_rows_number():
    pl.DataFrame({"hand": ([PAIR] * 99_999 + ["AsAs"]) * 4}).write_parquet("in.parquet", row_group_size=30_000)
    with pytest.warns(croupier.RejectedRows) as seen:
        croupier.poker(pl.scan_parquet("in.parquet")).sink_parquet("out.parquet")
    assert len(seen) == 1 and pl.read_parquet("out.parquet")["error"].count() == 4
    with pytest.raises(croupier.Error, match="row [123]?99999: the card AS"):
        croupier.poker(pl.scan_parquet("in.parquet"), strict=True).collect(engine="streaming")


def test_a_path_gives_what_the_program_writes():
    for day, hand in enumerate(HANDS):
        Path(f"set/day={day}").mkdir(parents=True)
        pq.write_table(pa.table({"id": pa.array([day], pa.int16()), "hand": [hand]}), f"set/day={day}/0.parquet")
    shutil.make_archive("set", "zip", "set")
    for command, path in [("poker", "set"), ("poker", Path("set.zip")), ("history", REPO / "inputs/history.txt")]:
        assert program(command, path, "-o", "out.parquet").returncode == 0
        assert getattr(croupier, command)(path).equals(pq.read_table("out.parquet"))
    scored, totals = croupier.poker(sorted(Path("set").rglob("*.parquet")), file_column="part", totals=True)
    assert scored["part"].to_pylist() == ["set/day=0/0.parquet", "set/day=1/0.parquet"] and totals["rows"] == 2


def test_a_text_is_a_path_and_never_a_flag():
    Path("--strict").write_bytes(f"name;hand\nZoë;{PAIR}\n".encode("cp1252"))
    assert croupier.poker("--strict", encoding="cp1252")["name"].to_pylist() == ["Zoë"]
    with pytest.raises(croupier.Error, match="put it in a list"):
        croupier.poker(PAIR)
    with pytest.raises(croupier.Error, match="encoding= says how files are read"):
        croupier.poker(HANDS, encoding="cp1252")


def test_riichi_history_takes_a_path_or_texts():
    path = REPO / "inputs/riichi-history.jsonl"
    hands, totals = croupier.riichi_history(path, rules="mahjong-soul", players="players.csv", totals=True)
    assert (totals["games"], 4 * totals["audit:agrees"]) == (2, hands.num_rows)
    assert hands["game"].unique().to_pylist() == [1, 2]
    assert pl.read_csv("players.csv")["hands"].sum() == hands.num_rows
    discards = croupier.riichi_history([path.read_text()], per="discard")
    assert croupier.discard(discards)["discard"][0] == discards["best"][0]


def test_history_takes_logs_as_texts_and_writes_its_players():
    path = REPO / "inputs/history.txt"
    wanted = croupier.history(path, players="wanted.csv")
    scored = croupier.history([path.read_text()], players=Path("players.csv"))
    assert scored.drop_columns("file").equals(wanted.drop_columns("file")) and scored["file"][0].as_py() == "0"
    assert Path("players.csv").read_text() == Path("wanted.csv").read_text()
    assert croupier.history([]).num_rows == 0
    with pytest.raises(croupier.Error, match="reads logs and no table"):
        croupier.history(pl.DataFrame({"hand": HANDS}))


def test_a_dataset_is_scored_and_a_list_of_names_is_not():
    Path("hands").mkdir()
    pq.write_table(pa.table({"hand": [PAIR]}), "hands/0.parquet")
    assert croupier.poker(ds.dataset("hands"))["category"].to_pylist() == ["Pair"]
    with pytest.raises(croupier.Error, match="give the folder"):
        croupier.poker("hands/*.parquet")
    for score, texts in [(croupier.poker, ["hands/0.parquet"]), (croupier.history, ["a\nlog", "hands"])]:
        with pytest.raises(croupier.Error, match="give paths as Path objects"):
            score(texts)
