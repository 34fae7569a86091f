#!/usr/bin/env bash
# Installs the program from the checkout, from its git history and from its packaged crate, and
# checks that each copy does the main job outside the checkout. The last has no optional formats,
# and must refuse them by their features' names.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT
cd "$top"

# What is tested is which files get there, so an unoptimised build on the cached dependencies will do.
check_install() {
  rm -rf installed inputs outputs
  cargo install --quiet --locked --debug --config profile.dev.package.croupier.opt-level=0 \
    --target-dir "$root/target" --root installed "$@"
  mkdir inputs
  for kind in poker showdown mahjong riichi shanten kakuro; do
    installed/bin/croupier generate "$kind" --count 5 -o "inputs/$kind.txt"
  done
  installed/bin/croupier run --quiet
  [[ $(grep -c ',done,5,0,$' outputs/summary.csv) == 6 && -s outputs/report.html ]]
}

check_install --path "$root"
check_install --git "file://$root"
cargo package --quiet --locked --allow-dirty --no-verify --manifest-path "$root/Cargo.toml" --target-dir packaged
tar -xzf packaged/package/croupier-*.crate
check_install --path croupier-*/
installed/bin/croupier generate poker -o hands.parquet
mkdir xl
touch '[Content_Types].xml' xl/workbook.xml
zip --quiet hands.xlsx ./*.xml xl/workbook.xml

check_install --path "$root" --no-default-features
check_refusal() {
  local code=0
  installed/bin/croupier poker "${@:2}" 2>refusal || code=$?
  ((code == 2)) && grep -q "\`$1\` feature" refusal
}
check_refusal parquet hands.parquet
check_refusal parquet inputs/poker.txt -o scored.parquet
check_refusal workbooks hands.xlsx
echo "install: 4 passed, 0 failed"
