#!/usr/bin/env bash
# Works out the stored tables again: heads-up matchups, and starting hands against random ones.
# It takes about half an hour on one core.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

MATCHUPS_OUT=$PWD/src/poker/ranged/matchups.bin PREFLOP_OUT=$PWD/src/poker/ranged/preflop.bin \
  cargo test --release --lib -- --ignored slow_the_table_of_matchups slow_the_preflop_table
