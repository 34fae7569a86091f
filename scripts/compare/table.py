"""Races croupier against each peer, checks that they agree, and prints a Markdown table."""

import argparse
import csv
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from timing import medians, scratch, wall_seconds


@dataclass(frozen=True)
class Race:
    peer: str
    label: str
    work: str
    generate: str
    count: int
    # The columns in which the peer's output must equal ours.
    agree_on: tuple[str, ...]
    # The format of the input, and of both outputs unless they have their own.
    ending: str = ".csv"
    output_ending: str | None = None
    # The format that is generated, from which Polars converts the input.
    generated_ending: str = ".csv"


SEVEN = "poker --cards 7"
COPIED = ("id", "hand")
CONVERTER = "polars-formats"
COPYING = "Polars, copying only"
# The endings of a race whose input is plain text and no table.
TEXT = (".txt", ".csv", ".txt")
RACES = [
    Race("cat", "`cat` of our output", "five-card hands", "poker", 10_000_000, ()),
    Race("cat", "`cat` of our output", "seven-card hands", SEVEN, 10_000_000, ()),
    Race("cat", "`cat` of our output", "single-suit hands", "mahjong", 10_000_000, ()),
    Race("polars", COPYING, "five-card hands", "poker", 10_000_000, COPIED),
    Race("duckdb", "DuckDB, copying only", "five-card hands", "poker", 10_000_000, COPIED),
    Race(CONVERTER, COPYING, "seven-card hands, Parquet", SEVEN, 10_000_000, COPIED, ".parquet"),
    Race(CONVERTER, COPYING, "seven-card hands, JSON Lines", SEVEN, 3_000_000, COPIED, ".jsonl"),
    Race(CONVERTER, COPYING, "of those, Parquet to CSV", SEVEN, 3_000_000, COPIED, ".parquet", ".csv"),
    Race(CONVERTER, COPYING, "of those, Parquet to JSON Lines", SEVEN, 3_000_000, COPIED, ".parquet", ".jsonl"),
    Race("phevaluator", "Python, phevaluator", "seven-card hands", SEVEN, 500_000, ("id", "rank")),
    Race("tomllib", "Python, tomllib, parsing only", "PHH hands", "history --phh", 20_000, (), *TEXT),
    Race("pokerkit", "Python, pokerkit", "PHH hands", "history --phh", 3_000, (), *TEXT),
    Race("mahjong", "Python, mahjong", "riichi wins", "riichi", 20_000, ("id", "han", "fu", "points")),
    Race("riichienv", "riichienv, parsing only", "riichi games", "riichi-history", 2_000, (), ".jsonl", ".csv", ".jsonl"),
    Race("cp-sat", "OR-Tools CP-SAT", "15x15 kakuro", "kakuro --classic --size 15x15", 50, ("status", "solution"), *TEXT),
]  # fmt: skip


def peer_seconds(race: Race, source: Path, ours: Path, theirs: Path) -> float:
    """A Python peer times itself, which spares it the start of Python and its imports."""
    if race.peer == "cat":
        return wall_seconds(["sh", "-c", 'cat "$1" >"$2"', "sh", ours, theirs])
    return run_peer(race.peer, source, theirs)


def run_peer(peer: str, source: Path, target: Path) -> float:
    script = Path(__file__).with_name("peers.py")
    command: list[str | Path] = [sys.executable, script, peer, source, target]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def converted(path: Path, ending: str) -> Path:
    """The file as Polars writes it with this ending."""
    if path.suffix != ending:
        run_peer(CONVERTER, path, path.with_suffix(ending))
    return path.with_suffix(ending)


def check_agreement(race: Race, ours: Path, theirs: Path) -> None:
    with ours.open(newline="") as our_file, theirs.open(newline="") as their_file:
        readers = [csv.reader(our_file), csv.reader(their_file)]
        headers = [next(reader) for reader in readers]
        places = [[header.index(name) for name in race.agree_on] for header in headers]
        for rows in zip(*readers, strict=True):
            mine, other = ([row[at] for at in where] for row, where in zip(rows, places, strict=True))
            if mine != other:
                sys.exit(f"{race.label} gives {other} where croupier gives {rows[0]}")


def run(race: Race, program: str, folder: Path, scale: float, rounds: int) -> str:
    ending = race.output_ending or race.ending
    source = folder / f"in{race.generated_ending}"
    ours, theirs = folder / f"ours{ending}", folder / f"theirs{ending}"
    count, kind = max(1, int(race.count * scale)), race.generate.split()
    subprocess.run([program, "generate", *kind, "--count", str(count), "-o", source], check=True)
    source = converted(source, race.ending)
    times: list[tuple[float, float]] = []
    for _ in range(rounds):
        ours.unlink(missing_ok=True)
        theirs.unlink(missing_ok=True)
        our_seconds = wall_seconds([program, kind[0], source, "-q", "-o", ours])
        times.append((our_seconds, peer_seconds(race, source, ours, theirs)))
    if race.agree_on:
        check_agreement(race, converted(ours, ".csv"), converted(theirs, ".csv"))
    mine, other, ratio = medians(times)
    return f"| {count:,} {race.work} | {race.label} | {other:.3f} s | {mine:.3f} s | {ratio:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("peers", nargs="*", help="all by default")
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the full input sizes")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_intermixed_args()
    if unknown := set(options.peers) - {race.peer for race in RACES}:
        parser.error(f"no peer named {unknown.pop()}")

    print("| Work | Peer | Peer's time | Our time | Times as fast |")
    print("| --- | --- | ---: | ---: | ---: |")
    with scratch() as folder:
        for race in RACES:
            if race.peer in options.peers or not options.peers:
                print(run(race, options.program, Path(folder), options.scale, options.rounds), flush=True)


if __name__ == "__main__":
    main()
