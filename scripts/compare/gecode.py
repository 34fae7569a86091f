"""Races croupier against a Gecode model on files of kakuro, checks that they agree, and prints a table."""

import argparse
import csv
import re
import subprocess
import sys
from pathlib import Path

from timing import Command, in_turn, scratch

LIBRARIES = [f"-lgecode{name}" for name in ["minimodel", "search", "int", "kernel", "support"]]


def build(folder: Path) -> Path:
    source, model = Path(__file__).with_name("kakuro.cpp"), folder / "gecode"
    if subprocess.run(["c++", "-O2", source, "-o", model, *LIBRARIES], check=False).returncode:
        sys.exit("the model needs Gecode 6; Debian's package is libgecode-dev")
    return model


def printed(command: Command) -> list[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout.splitlines()


def check_agreement(ours: Command, theirs: Command) -> int:
    """Gives the number of puzzles."""
    rows = list(csv.DictReader(printed(ours)))
    for number, (row, answer) in enumerate(zip(rows, printed(theirs), strict=True), 1):
        digits = re.sub(r"\D", "", row["solution"]) if row["status"] == "unique" else ""
        if answer != f"{row['status']},{digits}":
            sys.exit(f"puzzle {number}: Gecode gives {answer} where croupier gives {row}")
    return len(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("files", nargs="+", type=Path, help="in any format that croupier reads")
    parser.add_argument("--rounds", type=int, default=21)
    options = parser.parse_intermixed_args()

    with scratch() as folder:
        model, lines = build(Path(folder)), Path(folder, "puzzles.txt")
        print("| Puzzles | Gecode's time | Our time | Times as fast |")
        print("| --- | ---: | ---: | ---: |")
        for file in options.files:
            subprocess.run([options.program, "export", file, "--to", "euler", "-q", "-o", lines], check=True)
            ours, theirs = [options.program, "kakuro", lines, "-q"], [model, lines]
            count = check_agreement(ours, theirs)
            mine, other, ratio = in_turn(ours, theirs, options.rounds)
            print(f"| {count:,} in {file.name} | {other * 1e3:.1f} ms | {mine * 1e3:.1f} ms | {ratio:.1f} |")


if __name__ == "__main__":
    main()
