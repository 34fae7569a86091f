#!/usr/bin/env bash
# Puts the two Project Euler files into inputs/, checked against their known SHA-256 sums.
#
# Usage: scripts/fetch-data.sh [--from FOLDER] [--to FOLDER]
#   --from FOLDER  take the files from a local folder instead of projecteuler.net
#   --to FOLDER    put them there instead of in inputs/
set -euo pipefail

site=https://projecteuler.net/resources/documents
from=
to=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/inputs

fail() {
  echo "fetch-data: $*" >&2
  exit 2
}

while (($#)); do
  case $1 in
    --from) from=${2:?--from needs a folder} ;;
    --to) to=${2:?--to needs a folder} ;;
    *) fail "usage: $0 [--from FOLDER] [--to FOLDER]" ;;
  esac
  shift 2
done

# Copies differ in their line ends, so the sums are of the text without CRs.
checksum() {
  if command -v sha256sum >/dev/null; then
    tr -d '\r' | sha256sum
  else
    tr -d '\r' | shasum -a 256
  fi | cut -d ' ' -f 1
}

fetch() {
  local name=$1 published=$2 wanted=$3 source found
  if [[ -n $from ]]; then
    source=$from/$name
    [[ -f $source ]] || source=$from/$published
    [[ -f $source ]] || fail "$from holds neither $name nor $published"
    cat -- "$source" >"$partial"
  else
    source=$site/$published
    curl --fail --silent --show-error --location --output "$partial" "$source" ||
      fail "cannot download $source; save it by hand and use --from FOLDER"
  fi
  found=$(checksum <"$partial")
  [[ $found == "$wanted" ]] || fail "$source has the SHA-256 sum $found, not $wanted"
  mv -- "$partial" "$to/$name"
  echo "$to/$name"
}

mkdir -p -- "$to"
# Hidden, so that a scheduled run does not pick up half a file.
partial=$to/.fetch-data.$$
trap 'rm -f -- "$partial"' EXIT

fetch kakuro200.txt 0424_kakuro200.txt bbbfbd16bcc8c0a8fb9f9a2ab21205799cbb0308b4f83c46e3ef248b99863ab8
fetch poker1000.txt 0054_poker.txt 0ecdf24e712750ac0797faf808726a6da149ab49dc3563a75af124af3cc3af16
echo "From Project Euler (projecteuler.net), problems 424 and 54, under CC BY-NC-SA."
echo "The kakuro puzzles are by krazydad.com. Project Euler asks that answers not be published."
