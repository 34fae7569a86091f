#!/usr/bin/env bash
# Tests the Python package: an install from git and the wheel each do the main job outside the
# checkout, and then mypy and pytest run on the wheel. Any arguments go to pytest. Spark needs Java.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$root/target/python
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT
cd "$top"

[[ -x $tools/bin/pip ]] || python3 -m venv "$tools"
export PATH=$tools/bin:$PATH PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONDONTWRITEBYTECODE=1
pip install -r "$root/tests/python/requirements.txt"

# An unoptimised build on the cached dependencies will do.
export CARGO_TARGET_DIR=$root/target
export MATURIN_PEP517_ARGS="--locked --profile dev --config profile.dev.package.croupier.opt-level=0"

check_install() {
  pip install --no-build-isolation --no-deps --force-reinstall "$1"
  rm -rf inputs outputs
  mkdir inputs
  croupier generate poker --count 5 -o inputs/poker.csv
  croupier run --quiet
  python -c 'import croupier, polars as pl
scored = croupier.poker(pl.read_csv("inputs/poker.csv"))
assert scored.equals(pl.read_csv("outputs/poker.results.csv"))'
}

check_install "git+file://$root"
pip wheel --no-build-isolation --no-deps "$root"
check_install croupier-*-cp310-abi3-*.whl

cd "$root"
mypy python/croupier scripts/make-stubs.py
pytest -q -p no:cacheprovider "$@"
