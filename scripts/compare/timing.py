"""Times whole processes in turn, on files in memory."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

Command = Sequence[str | Path]


def scratch() -> tempfile.TemporaryDirectory[str]:
    """Files in memory keep the disk out of the figures."""
    return tempfile.TemporaryDirectory(dir="/dev/shm" if Path("/dev/shm").is_dir() else None)


def wall_seconds(command: Command, worst_exit: int = 0) -> float:
    started = time.perf_counter()
    ran = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if not 0 <= ran.returncode <= worst_exit:
        sys.exit(f"{command[0]} ended with {ran.returncode}: {ran.stderr.decode()}")
    return time.perf_counter() - started


def medians(times: Sequence[tuple[float, float]]) -> tuple[float, float, float]:
    """Of the first times, of the second, and of the second's over the first's."""
    first, second = (statistics.median(side) for side in zip(*times, strict=True))
    return first, second, statistics.median(other / one for one, other in times)


def in_turn(first: Command, second: Command, rounds: int) -> tuple[float, float, float]:
    """Either may exit 1, as croupier does for a puzzle with several solutions."""
    return medians([(wall_seconds(first, 1), wall_seconds(second, 1)) for _ in range(rounds)])
