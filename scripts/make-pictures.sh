#!/usr/bin/env bash
# Draws the pictures in docs/ again. It needs Chromium, on the path or as $CHROMIUM.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

croupier() {
  cargo run --release --quiet -- "$@"
}

croupier generate kakuro --classic --difficulty medium --no-givens --size 8x8 --count 1 |
  croupier export --to svg --solved --quiet -o docs/kakuro.svg

top=$(mktemp -d "${TMPDIR:-/tmp}/pictures.XXXXXX")
trap 'rm -rf "$top"' EXIT
mkdir "$top/inputs"
cp inputs/poker.csv "$top/inputs/hands.csv"
cp inputs/history.txt "$top/inputs/session.txt"
croupier run "$top/inputs" -o "$top/outputs" --quiet

options=(--headless --disable-gpu --disable-background-networking --disable-component-update --hide-scrollbars)
((EUID != 0)) || options+=(--no-sandbox)
"${CHROMIUM:-chromium}" "${options[@]}" --user-data-dir="$top/profile" --window-size=1000,1045 \
  --screenshot="$PWD/docs/report.png" "file://$top/outputs/report.html"
