#!/usr/bin/env bash
# Writes the table of heads-up matchups again, by counting every one.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

MATCHUPS_OUT=$PWD/src/poker/ranged/matchups.bin \
  cargo test --lib -- --ignored slow_the_table_of_matchups
