"""The tests run on the installed package, and hold it to its own `croupier` program."""

import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

REPO = Path(__file__).parents[2]
PAIR, ROYAL, HIGH = "2h2d5c9sKd", "AsKsQsJsTs", "3h9d4c7s8d"


def program(*arguments, **options):
    command = [sys.executable, "-m", "croupier", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def by_program(command, table, flags=""):
    """What the program writes from Parquet to Parquet."""
    pq.write_table(table, "in.parquet")
    ran = program(command, "in.parquet", *flags.split(), "-o", "out.parquet")
    assert ran.returncode < 2, ran.stderr
    return pq.read_table("out.parquet")


def script(code, **options):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False, **options)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    """Two executor processes on loopback, with batches so small that deals are cut."""
    from pyspark.sql import SparkSession

    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.sql.shuffle.partitions": "3",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "7",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        with SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).getOrCreate() as session:
            yield session
