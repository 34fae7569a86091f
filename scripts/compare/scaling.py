"""Measures croupier against itself: memory, threads, many files and hard puzzles. It needs Linux's /proc."""

import argparse
import csv
import random
import re
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from timing import Command, in_turn, scratch, wall_seconds

ROUNDS = 5
# What is measured, and its figure.
Figures = Iterator[tuple[str, str]]


def peak_mib(command: Command) -> int:
    """The kernel's count for a child would start from the size of this process."""
    peak = 0
    with subprocess.Popen(command) as process:
        while process.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = max(peak, int(found[1]) if found else 0)
            time.sleep(0.005)
    assert process.returncode == 0, command
    return round(peak / 1024)


def generated(program: str, path: Path, words: str) -> Path:
    wall_seconds([program, "generate", *words.split(), "-o", path])
    return path


def memory(program: str, folder: Path) -> Figures:
    def peak(command: str, source: Path, *flags: str) -> int:
        return peak_mib([program, command, source, "-q", "-o", "/dev/null", *flags])

    few, many = (generated(program, folder / f"{n}.csv", f"poker --count {n}000000") for n in (10, 50))
    yield "Peak memory on 10M and 50M poker rows", f"{peak('poker', few)} and {peak('poker', many)} MiB"
    yield "The same with `--sort`", f"{peak('poker', few, '--sort')} and {peak('poker', many, '--sort')} MiB"
    *_, ratio = in_turn([program, "poker", few], [program, "poker", many], ROUNDS)
    yield "50M rows against 10M", f"{ratio:.1f} times as long"
    log = generated(program, folder / "log.txt", "history --count 1000000")
    peaks = peak("history", log), peak("history", log, "--output-format", "parquet")
    size = f"{log.stat().st_size / 1e9:.1f} GB"
    yield f"Peak memory on a million hand histories, {size}", f"{peaks[0]} MiB; {peaks[1]} MiB to Parquet"


def game_logs(program: str, folder: Path) -> Figures:
    few, many = (generated(program, folder / f"{n}.jsonl", f"riichi-history --count {n}000") for n in (2, 20))
    peaks = [peak_mib([program, "riichi-history", log, "-q", "-o", "/dev/null"]) for log in (few, many)]
    yield "Peak memory on 2,000 and 20,000 riichi games", f"{peaks[0]} and {peaks[1]} MiB"
    command: Command = [program, "riichi-history", few, "-j", "1", "--per"]
    rows = subprocess.run([*command, "discard", "-q"], stdout=subprocess.PIPE, check=True).stdout.count(b"\n") - 1
    by_player, by_discard, _ = in_turn([*command, "player"], [*command, "discard"], ROUNDS)
    yield "Riichi games on one thread", f"{2000 / by_player:,.0f} a second"
    yield "The same with `--per discard`", f"{2000 / by_discard:,.0f} a second, or {rows / by_discard:,.0f} rows"


def threads(program: str, folder: Path) -> Figures:
    for kind, count, items in [("poker", 10_000_000, "poker hands"), ("kakuro", 20_000, "cryptic puzzles")]:
        command: Command = [program, kind, generated(program, folder / "in.txt", f"{kind} --count {count}"), "-j"]
        *_, ratio = in_turn([*command, "2"], [*command, "1"], ROUNDS)
        yield f"Two threads against one, on {count:,} {items}", f"{ratio:.2f} times as fast"


def folders(program: str, folder: Path) -> Figures:
    text = generated(program, folder / "hands.csv", "poker --count 10").read_bytes()
    for name, places in [
        ("10,000 ten-row files", [f"{number}.csv" for number in range(10_000)]),
        ("500 of them, each a folder deeper", ["d/" * depth + "a.csv" for depth in range(500)]),
    ]:
        # On disk, since flushing is most of the work.
        with tempfile.TemporaryDirectory() as top:
            for place in (Path(top, "in", place) for place in places):
                place.parent.mkdir(parents=True, exist_ok=True)
                place.write_bytes(text)
            first, again = (wall_seconds([program, "run", f"{top}/in", "-o", f"{top}/out"]) for _ in range(2))
        yield f"`run` on {name}, on disk", f"{first:.1f} s; {again:.2f} s with nothing to do"


def data_sets(program: str, folder: Path) -> Figures:
    # Hands that come again have their all-in values cached, which would otherwise be most of the work.
    log = generated(program, folder / "log.txt", "history --count 1000")
    log.write_text("".join(log.read_text().replace("Hand #", f"Hand #{copy + 100}") for copy in range(100)))
    hands = re.split("(?=PokerStars Hand #)", log.read_text())[1:]
    (folder / "logs").mkdir()
    for start in range(0, len(hands), 10):
        (folder / f"logs/{start}.txt").write_text("".join(hands[start : start + 10]))
    *_, ratio = in_turn([program, "history", log], [program, "history", folder / "logs"], ROUNDS)
    yield "10,000 logs of ten hands against one of them all", f"{ratio:.2f} times as long"

    text = generated(program, folder / "hands.csv", "poker --count 10").read_bytes()
    few_files: Command = ["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh"]
    for count in [50_000, 500_000]:
        with tempfile.TemporaryDirectory() as top:
            with zipfile.ZipFile(Path(top, "set.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
                for number in range(count):
                    archive.writestr(f"{number // 1000}/part-{number}.csv", text)
                archive.extractall(Path(top, "set"))
            for kind, name in [("folder", "set"), ("zip", "set.zip")]:
                command: Command = [*few_files, program, "poker", Path(top, name), "-q", "-o", "/dev/null"]
                yield (
                    f"{count:,} ten-row files in a {kind}, on disk",
                    f"{wall_seconds(command):.1f} s, in {peak_mib(command)} MiB",
                )


def random_puzzle(side: int, rng: random.Random) -> str:
    """A grid filled at random, which has many solutions."""
    digits: dict[tuple[int, int], int] = {}

    def run_from(row: int, column: int, down: int, across: int) -> list[int]:
        places = ((row + down * step, column + across * step) for step in range(1, 10))
        return [digits[place] for place in takewhile(digits.__contains__, places)]

    def cell(row: int, column: int) -> str:
        sums = [(way, sum(run_from(row, column, *step))) for way, step in [("h", (0, 1)), ("v", (1, 0))]]
        clues = ",".join(f"{way}{total}" for way, total in sums if total)
        return "O" if (row, column) in digits else f"({clues})" if clues else "X"

    grid = [(row, column) for row in range(side) for column in range(side)]
    for row, column in grid:
        free = sorted(set(range(1, 10)) - {*run_from(row, column, 0, -1), *run_from(row, column, -1, 0)})
        if row and column and free and rng.random() > 0.25:
            digits[row, column] = rng.choice(free)
    return ",".join([str(side), *(cell(*place) for place in grid)])


def puzzles(program: str, folder: Path) -> Figures:
    source = generated(program, folder / "in.txt", "kakuro --classic --size 15x15 --difficulty hard --count 100")
    solve: Command = [program, "kakuro", source, "-j", "1"]
    *_, ratio = in_turn(solve, [*solve, "--grade"], ROUNDS)
    yield "`--grade` against solving alone, on 100 hard 15x15", f"{ratio:.1f} times as long"
    for size, count in [("10x10", 10), ("30x30", 2)]:
        order = f"generate kakuro --classic --no-givens --size {size} --count {count} --difficulty".split()
        times = [wall_seconds([program, *order, grade]) for grade in ["easy", "medium", "hard"]]
        yield f"Making {count} of {size} without givens, by grade", f"{min(times):.1f} to {max(times):.1f} s"
    for side in [100, 255]:
        source.write_text("\n".join(random_puzzle(side, random.Random(seed)) for seed in range(10)))
        seconds = wall_seconds([program, "kakuro", source, "--timeout", "5", "-o", folder / "out.csv"], 1)
        csv.field_size_limit(1 << 20)
        rows = csv.DictReader((folder / "out.csv").read_text().splitlines())
        settled = sum(row["status"] != "timeout" for row in rows)
        yield f"10 grids of {side}x{side} filled at random, `--timeout 5`", f"{settled} settled, in {seconds:.1f} s"


def main() -> None:
    groups = {group.__name__: group for group in [memory, game_logs, threads, folders, data_sets, puzzles]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(groups)}; all by default")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(groups):
        parser.error(f"no group named {unknown.pop()}")

    print("| Measure | Figure |")
    print("| --- | --- |")
    for name in options.groups or groups:
        with scratch() as folder:
            for measure, figure in groups[name](options.program, Path(folder)):
                print(f"| {measure} | {figure} |", flush=True)


if __name__ == "__main__":
    main()
