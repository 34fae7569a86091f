#!/usr/bin/env bash
# Scores a file, a folder or a zip in shards on several machines with GNU parallel, and joins the
# results. Every host must see the input, the output and the current folder under the same paths.
#
# Usage: cluster-run.sh --hosts LIST -o RESULTS [OPTIONS] COMMAND INPUT [COMMAND'S OPTIONS]
#   --hosts LIST     SSH logins joined by commas, as parallel's --sshlogin takes them;
#                    .. stands for those in ~/.parallel/sshloginfile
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

# Follows links to a file that need not exist, as `realpath -m` does where there is one.
real_path() {
  local path=$1 link hops=0
  [[ $path == /* ]] || path=$PWD/$path
  while [[ -L $path ]] && ((hops++ < 40)); do
    link=$(readlink "$path")
    if [[ $link == /* ]]; then path=$link; else path=${path%/*}/$link; fi
  done
  if [[ -d ${path%/*} ]]; then path=$(cd -P "${path%/*}" && pwd)/${path##*/}; fi
  printf '%s\n' "$path"
}

# The shards are written elsewhere, so croupier cannot see that an output lies in an input folder.
keep_out_of_input() {
  local tests=(-samefile "${2%/*}/")
  [[ ! -e $2 ]] || tests+=(-o -samefile "$2")
  [[ ! -d $input || -z $(find -L "$(real_path "$input")" "${tests[@]}" 2>/dev/null) ]] ||
    fail "$1 $2 is in the input folder $input, and would be read the next time; write it elsewhere"
}

# Changes with the input's content, and with the names of a folder's files.
input_sum() {
  if [[ -d $input ]]; then
    find -L "$(real_path "$input")" -type f -exec cksum {} + 2>/dev/null | LC_ALL=C sort | cksum
  else
    cksum <"$input"
  fi
}

hosts='' results='' totals='' shards='' ssh=ssh program=${CROUPIER:-croupier}
while [[ ${1:-} == -* ]]; do
  if [[ $1 == -h || $1 == --help ]]; then exec sed -n '2,/^set /s/^# \{0,1\}//p' "${BASH_SOURCE[0]}"; fi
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
  fail "usage: $0 --hosts LIST -o RESULTS [--totals FILE] COMMAND INPUT [COMMAND'S OPTIONS]"
[[ $results != - ]] || fail "-o needs a file, since the shards are kept beside it"
subcommand=$1 input=$2
shift 2
[[ -z $shards || $shards =~ ^[1-9][0-9]*$ ]] || fail "--shards needs a whole number, not $shards"
[[ -f $input || -d $input ]] || fail "$input is neither a plain file nor a folder"
command -v parallel >/dev/null || fail "GNU parallel is needed; Debian's and Homebrew's package is parallel"
command -v -- "$program" >/dev/null || fail "cannot find $program; install it, or give --croupier"

# Only parallel knows what its list stands for. With echo as ssh, each host is one line.
[[ $hosts != - ]] || hosts=$(cat)
host_count=$(parallel --sshlogin "$hosts" --ssh echo --jobs 1 --nonall echo </dev/null | wc -l) || true
((host_count > 0)) || fail "--hosts $hosts names no host"
shards=${shards:-$((8 * host_count))}

# A shard gets the endings of the results, which choose its format and must be true of it.
# Compressed shards joined end to end are one valid archive.
name=$(LC_ALL=C tr '[:upper:]' '[:lower:]' <<<"${results##*/}") packing='' format=txt
case $name in *.gz | *.zst) packing=.${name##*.} name=${name%.*} ;; esac
[[ $name != *.* || $name == *.totals ]] || format=${name##*.}
ending=$format$packing
results=$(real_path "$results")
work=$results.shards
[[ ! -e $results || -f $results ]] || fail "$results is not a regular file"
keep_out_of_input -o "$results"
if [[ $results -ef $input ]]; then
  reading=$("$program" inspect -- "$input") || exit 2
  [[ $reading == *$'\n  column 1 '* && $reading != *$'\n  sheet '* && $reading != *$'\n  parts '* ]] ||
    fail "-o would replace $input and lose what the results do not copy; give it a file of its own"
fi
if [[ -n $totals ]]; then
  [[ ! $totals -ef $input && $(real_path "$totals") != "$results" ]] || fail "--totals would overwrite $totals"
  [[ -w $(dirname -- "$totals") && ! -d $totals ]] || fail "cannot write $totals"
  keep_out_of_input --totals "$(real_path "$totals")"
fi

options=(--quiet)
for option; do
  case "$subcommand $option" in
    *' -q' | *' --quiet') ;;
    *' -o'* | *' --output' | *' --output='* | *' --totals' | *' --totals='* | *' --shard' | *' --shard='*)
      fail "$option is not for the shards; give -o, --totals and --shards before $subcommand"
      ;;
    *' --report' | *' --report='*) fail "the --report pages of shards cannot be joined; use --totals" ;;
    *' --sort') fail "--sort would order each shard alone; sort the joined results instead" ;;
    *'history --players' | *'history --players='*)
      fail "the --players tables of shards cannot be joined; run $subcommand on one machine"
      ;;
    *) options+=("$option") ;;
  esac
done
# A shard with next to nothing finds a wrong option or an unreadable file before any host is asked.
# It is not the first, which has a whole part of a large data set.
scratch=$(mktemp -d "${TMPDIR:-/tmp}/cluster-run.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
trial=$scratch/trial.$format
trial_totals=$scratch/totals.${totals##*/}
said=$("$program" "$subcommand" "${options[@]}" --shard 2/4000000000 -o "$trial" \
  --totals "$trial_totals" -- "$input" 2>&1) && code=0 || code=$?
if ((code > 1)); then
  # A message about an output must name the user's.
  stem=${results%.*} said=${said//"$trial_totals"/$totals}
  printf '%s\n' "${said//"$scratch/trial"/$stem}" >&2
  exit 2
fi
start=$(head -c 4 "$trial")
[[ $start != '[]' && $start != $'[\n'* && $start != PAR1 ]] ||
  fail "shards of a JSON array or of Parquet cannot be joined; write .csv, .tsv or .jsonl"

# Names reach the hosts only inside this script, quoted once, and never pass through parallel.
shard_script() {
  printf '# Input: %s\n' "$(input_sum)"
  printf 'cd %q || exit 2\n' "$PWD"
  printf '%q ' "$program" "$subcommand" "${options[@]}"
  # shellcheck disable=SC2016 # The shard's own shell expands $1.
  printf -- '--shard "$1"/%q -o %q/"$1".%q --totals %q/"$1".totals -- %q\n' \
    "$shards" "$work" "$ending" "$work" "$input"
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

numbers=()
for ((number = 1; number <= shards; number++)); do numbers+=("$number"); done
# One job a host, since each uses all the cores there.
parallel --null --sshlogin "$hosts" --ssh "$ssh" --jobs 1 --retries $((host_count + 1)) \
  --joblog "$work/jobs.log" --resume-failed bash '{1}' '{2}' ::: "$work/shard.sh" ::: "${numbers[@]}" ||
  fail "some shards failed; run the same command again to resume from $work/jobs.log"

parts=() part_totals=()
for number in "${numbers[@]}"; do
  parts+=("$work/$number.$ending") part_totals+=("$work/$number.totals")
done
if ! cat "${parts[@]}" >"$work/joined" || ! "$program" merge "${part_totals[@]}" -o "$work/totals"; then
  fail "cannot join the shards; is $work on shared storage? Remove it to start afresh"
fi
if [[ -e $results ]]; then
  # GNU's stat, or else BSD's.
  chmod "$(stat -c %a "$results" 2>/dev/null || stat -f %Lp "$results")" "$work/joined"
  chgrp "$(stat -c %g "$results" 2>/dev/null || stat -f %g "$results")" "$work/joined" 2>/dev/null || true
fi
sync "$work/joined" 2>/dev/null || sync
mv "$work/joined" "$results" || fail "cannot write $results"
[[ -z $totals ]] || "$program" merge "$work/totals" --output="$totals"

code=0
if grep -Eq '^(rejected|mismatched),[1-9]' "$work/totals"; then code=1; fi
rm -r "$work"
exit "$code"
