"""The package is a good guest of the interpreter, and its program is the usual one."""

import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from conftest import PAIR, REPO, program, script

import croupier

# Each takes minutes, so only an interrupt ends it in time.
SLOW_KEYWORDS = "opponents=8, margin=0.0001, threads=1, progress='always'"
ENDLESS = [
    f"croupier.equity([f'AKs,QQ:0.{{n}}1' for n in range(99_999)], dead='2c', {SLOW_KEYWORDS})",
    f"croupier.equity(polars.LazyFrame({{'hand': [f'AKs,QQ:0.{{n}}1' for n in range(99_999)]}}), dead='2c', {SLOW_KEYWORDS}).collect()",
]


def test_other_threads_run_while_it_scores():
    """A text that comes through a pipe is scored only if its writer can run."""
    subprocess.run(["mkfifo", "pipe"], check=True)
    writer = threading.Timer(0.3, Path("pipe").write_text, [f"hand\n{PAIR}\n"])
    writer.start()
    assert croupier.poker("pipe")["rank"].to_pylist() == [6048]


@pytest.mark.parametrize("call", ENDLESS, ids=["list", "lazy"])
def test_a_long_call_shows_progress_and_ctrl_c_ends_it(call):
    code = (
        f"import croupier, polars\ntry: {call}\nexcept KeyboardInterrupt: print(croupier.poker(['{PAIR}'])['rank'][0])"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as ran:
        try:
            assert "0% done" in ran.stderr.readline()
            ran.send_signal(signal.SIGINT)
            assert ran.communicate(timeout=60)[0] == "6048\n" and ran.returncode == 0
        finally:
            ran.kill()


def test_signal_handlers_stay_and_a_fork_can_score():
    ran = script(
        "import croupier, os, pyarrow.parquet\n"
        "def handlers(): return [line for line in open('/proc/self/status') if line.startswith(('SigCgt', 'SigIgn'))]\n"
        f"def rows(): return len(croupier.poker(['{PAIR}'] * 50_000)) + len(croupier.poker({str(REPO / 'inputs/poker.csv')!r}))\n"
        "before = handlers()\n"
        "assert rows() == 51_000 and handlers() == before\n"
        "if os.fork() == 0: os._exit(rows() != 51_000)\n"
        "assert os.wait()[1] == 0\n",
        timeout=120,
    )
    assert ran.returncode == 0, ran.stderr


def test_libraries_are_imported_only_when_they_are_needed():
    ran = script(
        "import sys, croupier.__main__\n"
        "assert 'pyarrow' not in sys.modules\n"
        f"croupier.poker(['{PAIR}'], sort=True), croupier.poker({str(REPO / 'inputs/poker.csv')!r})\n"
        "assert not {'polars', 'pandas', 'pyspark'} & set(sys.modules)\n"
        "import polars\n"
        f"croupier.poker(polars.LazyFrame({{'hand': ['{PAIR}']}})).collect()\n"
        "assert not {'pandas', 'pyspark'} & set(sys.modules)\n"
    )
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize(("text", "code"), [(PAIR, 0), ("AsAsKdKh2c", 1), ("a,b\n1,2", 2)])
def test_the_program_gives_its_exit_code(text, code):
    assert program("poker", "-q", input=text).returncode == code
    assert program("--version").stdout == f"croupier {croupier.__version__}\n"


def test_a_closed_stream_lets_no_message_into_the_results():
    Path("in.csv").write_text(f"hand\n{PAIR}\n")
    subprocess.run(
        ["sh", "-c", '"$0" -m croupier poker in.csv --progress always -o out.csv >&- 2>&-', sys.executable], check=True
    )
    assert Path("out.csv").read_text() == f"hand,category,class,rank,error\n{PAIR},Pair,1,6048,\n"
