#!/usr/bin/env bash
# Usage: scripts/fuzz.sh SECONDS [TARGET...]. Runs each fuzzer for that long, or until it finds something.
# Each goes on from its corpus in build-fuzz/corpus, and leaves what it finds in build-fuzz/findings.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly SLOWEST_INPUT_S=20 MOST_MEMORY_MB=2048 LONGEST_INPUT=32768 LONGEST_STATE=524288

seconds=$1
shift
mapfile -t known < <(sed -nE 's/^brunt_fuzz\(([a-z_]+).*/\1/p' tests/fuzz/CMakeLists.txt)
(($#)) || set -- "${known[@]}"
for target in "$@"; do
    if [[ " ${known[*]} " != *" $target "* ]]; then
        echo "fuzz: there is no target \"$target\". Use one of: ${known[*]}." >&2
        exit 2
    fi
done

cmake --preset fuzz
cmake --build --preset fuzz --target "${@/#/fuzz_}"

# A fuzzer that finds something ends without tidying up. Files in memory are several times quicker to write.
TMPDIR=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT

status=0
for target in "$@"; do
    corpus=build-fuzz/corpus/$target
    mkdir -p "$corpus" build-fuzz/findings
    words=()
    longest=$LONGEST_INPUT
    [[ $target != state ]] || longest=$LONGEST_STATE
    [[ ! -f tests/fuzz/$target.dict ]] || words=("-dict=tests/fuzz/$target.dict")
    FUZZ_CORPUS=$corpus UBSAN_OPTIONS=print_stacktrace=1 "build-fuzz/tests/fuzz/fuzz_$target" "$corpus" "${words[@]}" \
        -max_total_time="$seconds" -timeout=$SLOWEST_INPUT_S -rss_limit_mb=$MOST_MEMORY_MB -max_len=$longest \
        -len_control=5 -entropic_scale_per_exec_time=1 -print_final_stats=1 -artifact_prefix="build-fuzz/findings/$target-" || status=1
done
exit $status
