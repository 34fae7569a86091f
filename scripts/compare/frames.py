"""Times the Python package on frames in memory, and prints a Markdown table."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars
from phevaluator import evaluate_cards
from timing import medians, scratch

import croupier

ROWS, PEER_ROWS = 10_000_000, 500_000


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def rank_row_by_row(hands: polars.DataFrame) -> polars.DataFrame:
    def rank(hand: str) -> int:
        return int(evaluate_cards(*(hand[at : at + 2] for at in range(0, len(hand), 2))))

    return hands.with_columns(rank=polars.col("hand").map_elements(rank, polars.Int64))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    with scratch() as folder:
        source = Path(folder, "in.csv")
        subprocess.run([options.program, "generate", "poker", "--cards=7", f"--count={ROWS}", "-o", source], check=True)
        hands = polars.read_csv(source)
        few = hands.head(PEER_ROWS)
        if not croupier.poker(few)["rank"].equals(rank_row_by_row(few)["rank"]):
            sys.exit("phevaluator gives other ranks")

        def command() -> object:
            return subprocess.run([options.program, "poker", source, "-q", "-o", "/dev/null"], check=True)

        on_csv = "The command on their CSV, to `/dev/null`"
        races: list[tuple[str, object, str, Callable[[], object]]] = [
            (f"{ROWS:,} hands, Polars", hands, on_csv, command),
            (f"{ROWS:,} hands, pyarrow", hands.to_arrow(), on_csv, command),
            (f"{ROWS:,} hands, the path of their CSV", source, on_csv, command),
            (f"{PEER_ROWS:,} hands, Polars", few, "phevaluator through `map_elements`", lambda: rank_row_by_row(few)),
        ]
        print("| Work | Peer | Peer's time | Our time | Times as fast |")
        print("| --- | --- | ---: | ---: | ---: |")
        for work, data, label, peer in races:
            times = [(seconds(partial(croupier.poker, data)), seconds(peer)) for _ in range(options.rounds)]
            mine, other, ratio = medians(times)
            print(f"| {work} | {label} | {other:.3f} s | {mine:.3f} s | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
