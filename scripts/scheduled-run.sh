#!/usr/bin/env bash
# Runs `croupier run` from cron or a timer. It logs every run, prints only trouble that the run
# before did not have and warnings that no run has had, and exits with croupier's code.
#
# Usage: scheduled-run.sh [INPUTS] [-o OUTPUTS] [--min-age SECONDS] [--log FILE] [-j N] [--force]
#                         [--follow-links]
#   INPUTS, OUTPUTS  default to inputs/ and outputs/ of this checkout
#   --min-age        leave files younger than this, which may still be uploading (default 60)
#   --log            default OUTPUTS/croupier.log
# CROUPIER names the program; otherwise it is this checkout's release build, or an installed one.
set -uo pipefail
PATH=${PATH:-/usr/bin:/bin}:/usr/local/bin:${HOME:-~}/.cargo/bin

fail() {
  echo "scheduled-run: $*" >&2
  exit 2
}

# `readlink -f` would do, but older macOS lacks it.
script=${BASH_SOURCE[0]}
while [[ -L $script ]]; do
  link=$(readlink -- "$script")
  if [[ $link == /* ]]; then script=$link; else script=$(dirname -- "$script")/$link; fi
done
root=$(CDPATH='' cd -P -- "$(dirname -- "$script")/.." && pwd)
inputs=$root/inputs outputs=$root/outputs min_age=60 log='' options=(--quiet --only-new)
while (($#)); do
  case $1 in
    -o | --output | --min-age | --log | -j | --threads)
      (($# > 1)) || fail "$1 needs a value"
      case $1 in
        -o | --output) outputs=$2 ;;
        --min-age) min_age=$2 ;;
        --log) log=$2 ;;
        *) options+=("$1" "$2") ;;
      esac
      shift
      ;;
    --force | --follow-links) options+=("$1") ;;
    -*) fail "usage: $0 [INPUTS] [-o OUTPUTS] [--min-age SECONDS] [--log FILE] [-j N] [--force] [--follow-links]" ;;
    *) inputs=$1 ;;
  esac
  shift
done

program=${CROUPIER:-$root/target/release/croupier}
[[ -n ${CROUPIER:-} || -x $program ]] || program=croupier
command -v -- "$program" >/dev/null || fail "cannot find $program; build or install it, or set CROUPIER"
mkdir -p -- "$outputs" || fail "cannot create $outputs"
if [[ -z $log ]]; then
  log=$outputs/croupier.log
  # Opening any other pipe would wait for ever.
  [[ ! -p $log || $log -ef /dev/stdout || $log -ef /dev/stderr ]] || fail "$log is a pipe"
fi

# Prints croupier's process id, its messages and its exit code. Bash 3 cannot wait for a process
# substitution, and a temporary file would fail on a full disk.
run_croupier() {
  local by_ctrl_c=''
  trap : TERM HUP
  # Ctrl-C reaches this shell too. Croupier may meet the TERM that is passed on first.
  trap 'by_ctrl_c=130' INT
  sh -c 'echo $$; exec "$@" 2>&1' sh "$program" run "${options[@]}" --min-age "$min_age" \
    --output="$outputs" -- "$inputs"
  printf '\n%s\n' "${by_ctrl_c:-$?}"
}

started=$SECONDS
exec 3< <(run_croupier 2>/dev/null)
read -r running <&3
# A signal must reach croupier, or it would go on and keep the lock. `read` lets traps run.
interrupted=false
trap 'kill "$running" 2>/dev/null' TERM HUP
trap 'interrupted=true; kill "$running" 2>/dev/null' INT
trouble='' code=''
while IFS= read -r line <&3; do
  [[ -z $code ]] || trouble+=$code$'\n'
  code=$line
done
trouble=${trouble%$'\n'}
[[ $code =~ ^[0-9]+$ ]] || code=2
if ((code > 1)) && [[ -z $trouble ]]; then
  trouble="croupier ended with exit code $code"
fi

now=$(date +%Y-%m-%dT%H:%M:%S%z)
{
  [[ -z $trouble ]] || printf '%s\n' "$trouble"
  echo "exit $code after $((SECONDS - started)) s"
} | sed "s/^/$now /" >>"$log"

# A run that finds the last one still at work (75) has learned nothing, and that is no trouble.
if ((code != 75)); then
  memory=$outputs/.scheduled-run-trouble known=''
  [[ ! -f $memory ]] || known=$(cat -- "$memory")
  # BSD's grep takes an empty list of patterns to match everything.
  news=$(grep -avxFf <(printf '%s\n' "${known:-no trouble}") <<<"$trouble")
  [[ -z $news ]] || printf '%s\n' "$news" >&2
  # Failures come back on every run, while croupier itself leaves out the bad rows that it has told.
  # A warning is remembered for good, since it comes back whenever its file grows.
  warnings=$(printf '%s\n' "$known" "$trouble" | grep -a '^warning: ' | LC_ALL=C sort -u)
  # Whatever has that name is replaced, not written through: it might be a pipe, or a link to an input.
  rm -f -- "$memory"
  {
    grep -a '^croupier' <<<"$trouble"
    [[ -z $warnings ]] || printf '%s\n' "$warnings"
  } >"$memory"
fi
# A shell stops its loop at Ctrl-C only if the command died by it.
if $interrupted && ((code == 130)); then
  trap - INT
  kill -INT $$
fi
exit "$code"
