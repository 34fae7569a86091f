#!/usr/bin/env bash
# Prints the tables of docs/performance.md. Where there is a peer, it checks that the answers agree.
#
# Usage: scripts/compare.sh [--scale FRACTION] [--rounds N] [PEER...]   installs the peers from PyPI
#        scripts/compare.sh gecode [--rounds N] FILE...                 needs Gecode and a C++ compiler
#        scripts/compare.sh scaling [GROUP...]
#        scripts/compare.sh frames [--rounds N]                         builds the Python package
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

cargo build --release --quiet --manifest-path "$root/Cargo.toml"
if [[ ${1:-} == gecode || ${1:-} == scaling ]]; then
  python=python3 script=$1
  shift
else
  python=$root/target/peers/bin/python script=table
  [[ -x $root/target/peers/bin/pip ]] || python3 -m venv "$root/target/peers"
  "$python" -m pip install --quiet --disable-pip-version-check -r "$root/scripts/compare/requirements.txt"
  if [[ ${1:-} == frames ]]; then
    script=$1
    shift
    "$python" -m pip install --quiet --disable-pip-version-check "$root"
  fi
fi
exec "$python" -B "$root/scripts/compare/$script.py" "$root/target/release/croupier" "$@"
