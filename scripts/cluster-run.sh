#!/usr/bin/env bash
# Scores one file in shards on several machines with GNU parallel, and joins the results. The file,
# the output and this folder must be on storage that every host sees under the same path.
#
# Usage: cluster-run.sh --hosts LIST -o RESULTS [OPTIONS] COMMAND FILE [COMMAND'S OPTIONS]
#   --hosts LIST     SSH logins joined by commas, as parallel's --sshlogin takes them
#   -o RESULTS       the joined results, as CSV, TSV or JSON Lines; .gz and .zst compress
#   --totals FILE    the joined totals
#   --shards N       default 8 for each host
#   --ssh COMMAND    default ssh
#   --croupier PATH  the program, here and on the hosts; default $CROUPIER, or croupier
#
# A failed shard is tried again on another host. If some still fail, run the same command again:
# it resumes from the job log in RESULTS.shards/. Exit codes are croupier's.
set -euo pipefail

fail() {
  echo "cluster-run: $*" >&2
  exit 2
}

hosts='' results='' totals='' shards='' ssh=ssh program=${CROUPIER:-croupier}
while [[ ${1:-} == -* ]]; do
  if [[ $1 == -h || $1 == --help ]]; then exec sed -n '2,/^set /s/^# \?//p' "${BASH_SOURCE[0]}"; fi
  (($# > 1)) || fail "$1 needs a value; see --help"
  case $1 in
    --hosts) hosts=$2 ;;
    -o | --output) results=$2 ;;
    --totals) totals=$2 ;;
    --shards) shards=$2 ;;
    --ssh) ssh=$2 ;;
    --croupier) program=$2 ;;
    *) fail "unknown option $1; see --help" ;;
  esac
  shift 2
done
[[ -n $hosts && -n $results && $# -ge 2 ]] ||
  fail "usage: $0 --hosts LIST -o RESULTS [--totals FILE] COMMAND FILE [COMMAND'S OPTIONS]"
subcommand=$1 file=$2
shift 2
IFS=, read -ra logins <<<"$hosts"
shards=${shards:-$((8 * ${#logins[@]}))}
[[ $shards =~ ^[1-9][0-9]*$ ]] || fail "--shards needs a whole number, not $shards"
[[ -f $file ]] || fail "$file is not a plain file"
command -v parallel >/dev/null || fail "GNU parallel is needed; Debian's package is parallel"
command -v -- "$program" >/dev/null || fail "cannot find $program; install it, or give --croupier"

# A shard gets the endings that choose the format. Compressed shards joined end to end are one
# valid archive.
[[ ${results,,} =~ (\.(tsv|jsonl|ndjson|json|parquet|xlsx|ods))?(\.gz|\.zst)?$ ]]
format=${BASH_REMATCH[2]:-csv}
ending=$format${BASH_REMATCH[3]}
results=$(realpath -m -- "$results")
work=$results.shards
[[ ! -e $results || -f $results ]] || fail "$results is not a regular file"
if [[ -n $totals ]]; then
  case $(realpath -m -- "$totals") in
    "$results" | "$(realpath -- "$file")") fail "--totals would overwrite $totals" ;;
  esac
  [[ -w $(dirname -- "$totals") && ! -d $totals ]] || fail "cannot write $totals"
fi

options=(--quiet)
for option in "$@"; do [[ $option == -q || $option == --quiet ]] || options+=("$option"); done
# An empty shard finds a wrong option or an unreadable file before any host is asked.
trial=$(mktemp --suffix ".$format")
trap 'rm -f "$trial"' EXIT
"$program" "$subcommand" "${options[@]}" --shard 1/4000000000 -o "$trial" -- "$file" || exit 2
case $(head -c 4 "$trial") in
  '[]' | PAR1) fail "shards of a JSON array or of Parquet cannot be joined; write .csv, .tsv or .jsonl" ;;
esac

# Names reach the hosts only inside this script, quoted once, and never pass through parallel.
shard_script() {
  printf '# Input: %s\n' "$(cksum <"$file")"
  printf 'cd %q || exit 2\n' "$PWD"
  printf '%q ' "$program" "$subcommand" "${options[@]}"
  # shellcheck disable=SC2016 # The shard's own shell expands $1.
  printf -- '--shard "$1"/%q -o %q/"$1".%q --totals %q/"$1".totals -- %q\n' \
    "$shards" "$work" "$ending" "$work" "$file"
  echo '# Exit 1 is a finished shard with some bad rows.'
  echo '(($? <= 1))'
}

script=$(shard_script)
mkdir -p "$work" || fail "cannot create $work"
# The job log speaks only for the same input, options and number of shards.
if [[ ! -f $work/shard.sh || $script != "$(cat "$work/shard.sh")" ]]; then
  rm -f "$work/jobs.log"
  printf '%s\n' "$script" >"$work/shard.sh"
fi

read -ra numbers <<<"$(seq -s ' ' "$shards")"
# One job a host, since each uses all the cores there.
parallel --null --sshlogin "$hosts" --ssh "$ssh" --jobs 1 --retries $((${#logins[@]} + 1)) \
  --joblog "$work/jobs.log" --resume-failed bash '{1}' '{2}' ::: "$work/shard.sh" ::: "${numbers[@]}" ||
  fail "some shards failed; run the same command again to resume from $work/jobs.log"

parts=() part_totals=()
for number in "${numbers[@]}"; do
  parts+=("$work/$number.$ending") part_totals+=("$work/$number.totals")
done
if ! cat "${parts[@]}" >"$work/joined" || ! "$program" merge "${part_totals[@]}" -o "$work/totals"; then
  fail "cannot join the shards; is $work on shared storage? Remove it to start afresh"
fi
[[ ! -e $results ]] || chmod --reference="$results" "$work/joined"
sync "$work/joined"
mv "$work/joined" "$results" || fail "cannot write $results"
[[ -z $totals ]] || "$program" merge "$work/totals" --output="$totals"

code=0
if grep -Eq '^(rejected|mismatched),[1-9]' "$work/totals"; then code=1; fi
rm -r "$work"
exit "$code"
