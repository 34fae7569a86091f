#!/usr/bin/env bash
# Installs the program from the checkout, from its git history and from its packaged crate, and
# checks that each copy does the main job outside the checkout.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT
cd "$top"

# What is tested is which files get there, so the quick profile and the cached dependencies will do.
check_install() {
  rm -rf installed inputs outputs
  cargo install --quiet --locked --debug --target-dir "$root/target" --root installed "$@"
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
echo "install: 3 passed, 0 failed"
