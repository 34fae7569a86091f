"""What each peer does in a race. Usage: peers.py PEER INPUT OUTPUT; prints the seconds it took."""

import csv
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from pathlib import Path

import duckdb
import polars
import tomllib
from mahjong.constants import EAST
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld
from ortools.sat.python import cp_model
from phevaluator import evaluate_cards
from pokerkit import HandHistory
from riichienv import MjaiReplay


def copy_with_polars(source: str, target: str) -> None:
    """Scores nothing: it adds four constant columns of about the width of ours."""
    added = {"category": "Two Pairs", "class": "2", "rank": "3283", "error": None}
    columns = [polars.lit(text, polars.String).alias(name) for name, text in added.items()]
    polars.scan_csv(source, infer_schema=False).with_columns(columns).sink_csv(target)


def convert_with_polars(source: str, target: str) -> None:
    """Adds nothing. The endings choose the formats."""
    scan = {".csv": polars.scan_csv, ".jsonl": polars.scan_ndjson, ".parquet": polars.scan_parquet}
    rows = scan[Path(source).suffix](source)
    {".csv": rows.sink_csv, ".jsonl": rows.sink_ndjson, ".parquet": rows.sink_parquet}[Path(target).suffix](target)


def copy_with_duckdb(source: str, target: str) -> None:
    added = "*, 'Two Pairs' AS category, '2' AS class, '3283' AS rank, NULL AS error"
    duckdb.execute("SET enable_progress_bar = false")
    duckdb.read_csv(source, all_varchar=True).project(added).write_csv(target)


def read_rows(source: str) -> Iterator[list[str]]:
    with open(source, newline="") as file:
        rows = csv.reader(file)
        next(rows)
        yield from rows


def write_rows(target: str, header: str, rows: Iterable[list[object]]) -> None:
    with open(target, "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header.split())
        writer.writerows(rows)


def score_poker(source: str, target: str) -> None:
    def score(number: str, hand: str) -> list[object]:
        return [number, hand, evaluate_cards(*(hand[at : at + 2] for at in range(0, len(hand), 2)))]

    write_rows(target, "id hand rank", (score(*row) for row in read_rows(source)))


def parse_phh(source: str, _target: str) -> None:
    with open(source, "rb") as file:
        tomllib.load(file)


def replay_phh(source: str, target: str) -> None:
    """It takes no rake, so its nets are not ours."""
    with open(source, "rb") as file:
        ends = [list(hand)[-1] for hand in HandHistory.load_all(file)]
    write_rows(target, "hand net", ([number, net] for number, end in enumerate(ends, 1) for net in end.payoffs))


def parse_mjai(source: str, _target: str) -> None:
    assert MjaiReplay.from_jsonl(source).num_rounds() > 0


def tile_numbers(text: str) -> list[int]:
    """The package's numbers, four for each kind, of which a five's first is red."""
    groups = re.findall(r"(\d+)([mpsz])", text)
    kinds = [(9 * "mpsz".index(suit) + (int(digit) or 5) - 1, digit) for digits, suit in groups for digit in digits]
    return [4 * kind + (digit != "0") for kind, digit in kinds]


def score_win(row: list[str]) -> list[object]:
    number, hand, calls, win_tile, win, seat, round_wind, dora, ura, flags = row
    kinds = {"chi": Meld.CHI, "pon": Meld.PON, "kan": Meld.KAN, "ankan": Meld.KAN}
    named = [call.split(":") for call in calls.split()]
    melds = [Meld(kinds[name], tile_numbers(text), opened=name != "ankan") for name, text in named]
    tiles = tile_numbers(hand) + [tile for meld in melds for tile in meld.tiles]
    config = HandConfig(
        is_tsumo=win == "tsumo",
        is_riichi="riichi" in flags,
        is_ippatsu="ippatsu" in flags,
        player_wind=EAST + "ESWN".index(seat),
        round_wind=EAST + "ESWN".index(round_wind),
        options=OptionalRules(has_open_tanyao=True, has_aka_dora=True, has_double_yakuman=False),
    )
    winner = next(tile for tile in tiles if tile // 4 == tile_numbers(win_tile)[0] // 4)
    value = HandCalculator().estimate_hand_value(
        tiles, winner, melds, tile_numbers(dora), config, ura_dora_indicators=tile_numbers(ura)
    )
    assert value.cost, f"{value.error}: {row}"
    return [number, value.han, value.fu, value.cost["total"]]


def score_riichi(source: str, target: str) -> None:
    write_rows(target, "id han fu points", map(score_win, read_rows(source)))


def solve_puzzle(line: str) -> list[object]:
    """Solves a square Euler line with plain sums, then looks for a second solution."""
    size, *cells = re.findall(r"\([^)]*\)|[^,\s]+", line)
    side, model = int(size), cp_model.CpModel()
    white = {divmod(at, side): cell for at, cell in enumerate(cells) if cell == "O" or cell.isdigit()}
    digits = {place: model.new_int_var(1, 9, str(place)) for place in white}
    for place, cell in white.items():
        if cell != "O":
            model.add(digits[place] == int(cell))
    for at, cell in enumerate(cells):
        row, column = divmod(at, side)
        for way, total in re.findall(r"([hv])(\d+)", cell):
            onward = [(row, column + step) if way == "h" else (row + step, column) for step in range(1, side)]
            run = [digits[place] for place in takewhile(digits.__contains__, onward)]
            model.add_all_different(run)
            model.add(sum(run) == int(total))

    solver = cp_model.CpSolver()
    assert solver.solve(model) == cp_model.OPTIMAL
    first = {place: solver.value(digit) for place, digit in digits.items()}
    model.add_forbidden_assignments(list(digits.values()), [list(first.values())])
    status = "unique" if solver.solve(model) == cp_model.INFEASIBLE else "multiple"
    rows = ("".join(str(first.get((row, column), ".")) for column in range(side)) for row in range(side))
    return [status, "/".join(rows)]


def solve_kakuro(source: str, target: str) -> None:
    with open(source) as lines:
        write_rows(target, "status solution", map(solve_puzzle, lines))


PEERS: dict[str, Callable[[str, str], None]] = {
    "polars": copy_with_polars,
    "polars-formats": convert_with_polars,
    "duckdb": copy_with_duckdb,
    "phevaluator": score_poker,
    "tomllib": parse_phh,
    "pokerkit": replay_phh,
    "mahjong": score_riichi,
    "riichienv": parse_mjai,
    "cp-sat": solve_kakuro,
}

if __name__ == "__main__":
    peer, source, target = sys.argv[1:]
    started = time.perf_counter()
    PEERS[peer](source, target)
    print(time.perf_counter() - started)
