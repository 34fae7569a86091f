#!/usr/bin/env bash
# Writes the samples in inputs/ again: the worked examples, then generated items.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

generate() {
  cargo run --release --quiet -- generate "$@"
}

generate poker --count 1000 --seed 1 -o inputs/poker.csv
generate showdown --count 500 --seed 2 -o inputs/showdown.csv
generate showdown --count 500 --seed 5 --cards 2 --players 4 -o inputs/holdem.csv
generate history --count 200 --seed 9 -o inputs/history.txt
generate riichi --count 300 --seed 6 -o inputs/riichi.csv
generate shanten --count 300 --seed 7 -o inputs/shanten.csv
generate riichi-history --count 2 --seed 10 -o inputs/riichi-history.jsonl
generate kakuro --count 20 --seed 8 --classic --size 10x10 -o inputs/kakuro-classic.txt

{
  echo id,hand
  {
    printf '%s\n' 22233355777888 11112345678999 11123456788999 23344455566788 33334444555566 \
      11122233377799 12344556678889 11344556678999 22233344455566 11112233344555
    generate mahjong --count 490 --seed 3 | tail -n +2 | cut -d , -f 2
  } | awk '{ print NR "," $0 }'
} >inputs/mahjong.csv

{
  echo '6,X,X,(vCC),(vI),X,X,X,(hH),B,O,(vCA),(vJE),X,(hFE,vD),O,O,O,O,(hA),O,I,(hJC,vB),O,O,(hJC),H,O,O,O,X,X,X,(hJE),O,O,X'
  generate kakuro --count 199 --seed 4
} >inputs/kakuro.txt
