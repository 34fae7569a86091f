#!/usr/bin/env bash
# Runs the fuzz targets in turn. It needs `cargo install --locked cargo-fuzz`.
#
# Usage: scripts/fuzz.sh [SECONDS] [TARGET...]   by default 600 seconds for each of the five
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

seconds=${1:-600} corpus=.ci/fuzz/corpus
targets=(blocks files game_logs histories notations)
(($# < 2)) || targets=("${@:2}")

generate() {
  cargo run --release --quiet -- generate "$@"
}

# A fuzzer would hardly hit on a valid file by itself.
mkdir -p $corpus/{blocks,files,game_logs,histories,notations}
for kind in poker showdown equity mahjong riichi shanten discard; do
  for ending in csv jsonl json parquet csv.gz; do
    generate $kind --count 3 -o $corpus/files/$kind.$ending
  done
  generate $kind --count 1 | tail -n 1 | cut -d , -f 2 | tr -d '\n' >$corpus/notations/$kind
done
for format in euler backslash comma puzzlink; do
  generate kakuro --classic --no-givens --size 4x4 --count 1 |
    cargo run --release --quiet -- export --to $format | tee $corpus/notations/$format >$corpus/files/$format
done
for game in high omaha omaha-hi-lo short-deck; do
  generate history --game $game --count 2 | tee $corpus/histories/$game >$corpus/files/$game
  # Without a stated result, the cards must give out every pot.
  generate history --game $game --count 2 --phh | grep -v finishing_stacks >$corpus/histories/$game.phhs
done
python3 -m zipfile -e tests/cli/riichi_history/cases.zip $corpus/game_logs
rm $corpus/game_logs/*/[34]p-*
cp $corpus/game_logs/*/staged-double-ron-* $corpus/files

for target in "${targets[@]}"; do
  cargo fuzz run --fuzz-dir .ci/fuzz --sanitizer none "$target" -- -max_total_time="$seconds" -len_control=0
done
