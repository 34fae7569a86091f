#!/usr/bin/env bash
# Installs the peers from PyPI into target/peers, runs each in turn with croupier on generated
# input, checks that the answers agree, and prints the table in docs/performance.md.
#
# Usage: scripts/compare.sh [--scale FRACTION] [--rounds N] [PEER...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

[[ -x target/peers/bin/pip ]] || python3 -m venv target/peers
target/peers/bin/pip install --quiet --disable-pip-version-check -r scripts/compare/requirements.txt
cargo build --release --quiet
exec target/peers/bin/python -B scripts/compare/table.py target/release/croupier "$@"
