#!/usr/bin/env bash
# Runs scripts/cluster-run.sh against two sshd processes that it starts on loopback.
# Usage: tests/cluster.sh PROGRAM
set -euo pipefail

program=$(readlink -f "$1")
cluster_run=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../scripts/cluster-run.sh")
sshd=$(PATH=$PATH:/usr/sbin command -v sshd)
top=$(mktemp -d)
export PARALLEL_HOME=$top/parallel
mkdir "$PARALLEL_HOME"
cd "$top"

fail() {
  echo "cluster test: $*" >&2
  exit 1
}

descendants() {
  local child
  for child in $(pgrep -P "$1"); do descendants "$child"; done
  echo "$1"
}

# Like a power cut: the server, its sessions and their commands all die at once.
stop_host() {
  [[ -f $top/$1.pid ]] || return 0
  descendants "$(cat "$top/$1.pid")" | xargs kill -KILL 2>/dev/null || true
  rm -f "$top/$1.pid"
}
trap 'stop_host one; stop_host two; rm -rf "$top"' EXIT

start_host() {
  local port
  for port in $(shuf -i 20000-30000 -n 10); do
    "$sshd" -f /dev/null -E "$top/$1.log" -h "$top/host_key" -o "ListenAddress=127.0.0.1:$port" \
      -o "PidFile=$top/$1.pid" -o "AuthorizedKeysFile=$top/key.pub" -o StrictModes=no \
      -o PasswordAuthentication=no -o UsePAM=yes -o "SetEnv=TEST_HOST=$1"
    for _ in {1..20}; do
      if [[ -s $top/$1.pid ]]; then
        printf 'Host %s\n  HostName 127.0.0.1\n  Port %s\n' "$1" "$port" >>ssh_config
        return
      fi
      sleep 0.1
    done
  done
  fail "cannot start sshd: $(cat "$top/$1.log")"
}

((EUID != 0)) || mkdir -p /run/sshd
ssh-keygen -q -t ed25519 -N '' -f host_key
ssh-keygen -q -t ed25519 -N '' -f key
printf '%s\n' "IdentityFile $top/key" 'BatchMode yes' 'StrictHostKeyChecking no' \
  'UserKnownHostsFile /dev/null' 'LogLevel ERROR' >ssh_config
start_host one
start_host two

# Notes each shard that starts. The test can make one fail, or make host two hang in its second.
cat >croupier <<EOF
#!/usr/bin/env bash
if [[ -n \$TEST_HOST && \$* =~ --shard\ ([0-9]+)/ ]]; then
  echo "\$TEST_HOST \${BASH_REMATCH[1]}" >>$top/started
  [[ ! -e $top/fail-\${BASH_REMATCH[1]} ]] || exit 2
  if [[ -e $top/hang && \$TEST_HOST == one ]]; then sleep 1; fi
  if [[ -e $top/hang && \$TEST_HOST == two && \$(grep -c ^two $top/started) -ge 2 ]]; then
    touch $top/hanging
    sleep 60
  fi
fi
exec $(printf %q "$program") "\$@"
EOF
chmod +x croupier

input="it's a \"week\" {} \$(touch injected).txt"
output="all {1} 'of' it.csv"
{
  "$program" generate kakuro --count 60 --seed 1
  echo '1x3,(h3),O,O'
} >"$input"
"$program" kakuro "$input" -q -o single.csv --totals single.totals 2>/dev/null || (($? == 1))

run_cluster() {
  : >started
  "$cluster_run" --hosts one,two --ssh "ssh -F $top/ssh_config" --croupier "$top/croupier" \
    --shards 8 -o "$output" --totals totals kakuro "$input" --timeout 5 2>>stderr
}

expect_same() {
  (($1 == 1)) || fail "$2: exit $1, where one bad row should give 1: $(cat stderr)"
  cmp single.csv "$output" || fail "$2: the results differ"
  cmp single.totals totals || fail "$2: the totals differ"
  [[ ! -e $output.shards && ! -e injected ]] || fail "$2: stray files"
  rm "$output" totals
}

touch fail-5
run_cluster && code=0 || code=$?
[[ $code == 2 && ! -e $output ]] || fail "a shard that keeps failing gave exit $code"
rm fail-5
run_cluster && code=0 || code=$?
expect_same "$code" resuming
[[ $(cut -d ' ' -f 2 started) == 5 ]] || fail "resuming ran $(cat started)"

# A data set: the same puzzles in parts, of which one is empty and one compressed.
file=$input parts="-it's a {} set"
mkdir -p -- "$parts/a" "$parts/_drafts"
sed -n 1,25p "$file" >"$parts/a/part-2.txt"
sed -n 26,30p "$file" | gzip >"$parts/a/part-10.txt.gz"
sed -n '31,$p' "$file" >"$parts/b.txt"
: >"$parts/c.txt"
cp -- "$file" "$parts/_drafts"
(cd -- "$parts" && zip -qr ../parts.zip .)
score_alone() {
  "$program" kakuro -q -o single.csv --totals single.totals -- "$input" 2>/dev/null || (($? == 1))
}
for input in parts.zip "$parts"; do
  score_alone
  grep -qx files,4 single.totals || fail "$input: $(cat single.totals)"
  run_cluster && code=0 || code=$?
  expect_same "$code" "$input"
done

# Shards that were made before a part changed are of no use.
touch fail-5
run_cluster && fail "a shard of a folder failed unseen"
rm fail-5
sed -n 2,26p "$file" >"$parts/a/part-2.txt"
score_alone
run_cluster && code=0 || code=$?
expect_same "$code" "a folder that changed"
input=$file
score_alone

touch hang
run_cluster &
for _ in {1..300}; do [[ -e hanging ]] || sleep 0.1; done
[[ -e hanging ]] || fail "host two never got a second shard"
stop_host two
wait $! && code=0 || code=$?
expect_same "$code" "losing a host"
lost=$(grep ^two started | tail -n 1 | cut -d ' ' -f 2)
grep -qx "one $lost" started || fail "shard $lost was not tried again"

# A file of logins has more hosts than its name has commas: 8 shards each, and a try on each.
printf '%s\n' '# Two is gone.' two '' one >"$PARALLEL_HOME/sshloginfile"
rm hang
: >started
"$cluster_run" --hosts .. --ssh "ssh -F $top/ssh_config" --croupier "$top/croupier" \
  -o "$output" --totals totals kakuro "$input" 2>>stderr && code=0 || code=$?
expect_same "$code" "a file of logins"
[[ $(wc -l <started) -eq 16 ]] || fail "two hosts in a file got $(wc -l <started) shards"

run_here() {
  "$cluster_run" --hosts : --shards 3 --croupier "$program" "$@"
}

"$program" generate poker -o hands.csv
"$program" generate history -o log.txt
for ending in TSV jsonl jsonl.gz; do
  run_here -o "joined.$ending" poker hands.csv
  "$program" poker hands.csv -q -o "single.$ending"
  cmp <(gzip -cdf "joined.$ending") <(gzip -cdf "single.$ending") || fail "the joined .$ending differs"
done

expect_refusal() {
  run_here "${@:2}" 2>refusal && code=0 || code=$?
  [[ $code == 2 && $(cat refusal) == *"$1"* ]] || fail "${*:2}: exit $code: $(cat refusal)"
}

expect_refusal 'cannot be joined' -o out.parquet poker hands.csv
expect_refusal 'cannot be joined' -o out.JSON.gz poker hands.csv
expect_refusal 'cannot be joined' -o out.dat poker hands.csv --output-format parquet
expect_refusal 'cannot be joined' -o out.csv history log.txt --players players.csv
expect_refusal 'cannot be joined' -o out.csv riichi-history log.txt --players=players.csv
expect_refusal 'each shard alone' -o out.csv poker hands.csv --sort
expect_refusal 'before poker' -o out.csv poker hands.csv --totals totals.csv
expect_refusal 'needs a file' -o - poker hands.csv
expect_refusal "cannot write $PWD/out.xlsx" -o out.xlsx poker hands.csv
expect_refusal 'only .gz and .zst compress' -o out.csv.xz poker hands.csv
expect_refusal 'sums.zip: it would hold totals' -o out.csv --totals sums.zip poker hands.csv
expect_refusal 'cannot be joined' -o out.csv poker hands.csv --report page.html
mkdir -p tables/a elsewhere
ln -s ../elsewhere tables/b
for part in a/1 a/2 b/3; do "$program" generate poker --seed "${part#*/}" -o "tables/$part.csv"; done
zip -qr - tables >zipped
for input in tables zipped; do
  run_here -o joined.csv --totals joined.totals poker "$input" --file-column from --exclude '**/2.csv'
  "$program" poker "$input" -q --totals single.totals --file-column from --exclude '**/2.csv' |
    cmp - joined.csv || fail "the joined tables of $input differ"
  cmp single.totals joined.totals || fail "the totals of $input differ"
done
expect_refusal 'read the next time' -o tables/a/out.csv poker tables/
expect_refusal 'read the next time' -o elsewhere/out.csv poker tables
expect_refusal 'read the next time' -o out.csv --totals tables/sums.csv poker tables
expect_refusal 'would replace' -o zipped poker zipped
ln -s log.txt link
expect_refusal 'would replace' -o link history log.txt
chmod 640 hands.csv
run_here -o hands.csv poker hands.csv
[[ $(head -n 1 hands.csv) == *,category,* && $(stat -c %a hands.csv) == 640 ]] || fail "a table onto itself"
echo "cluster: 9 passed, 0 failed"
