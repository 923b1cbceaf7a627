#!/usr/bin/env bash
# Tries Brunt on real models that are not part of the project.
# Usage: scripts/check-assets.sh ASSETS [CHECKERS]
# Every model under ASSETS/props is cut into 50 and 500 pieces and smashed. CHECKERS holds pieces.py and vat.py, which
# share no code with Brunt; it defaults to the folder "check" beside ASSETS.
set -euo pipefail

readonly ASSETS=${1:?Usage: $0 ASSETS [CHECKERS]}
export CHECKERS=${2:-$ASSETS/../check}
ROOT=$(cd "$(dirname "$0")/.." && pwd)
export ROOT PYTHONDONTWRITEBYTECODE=1

for needed in "$ASSETS/props" "$CHECKERS/pieces.py" "$CHECKERS/vat.py"; do
    [[ -e $needed ]] || { echo "check-assets: $needed is missing." >&2 && exit 1; }
done

WORK=$(mktemp -d)
export WORK
trap 'rm -rf "$WORK"' EXIT

# Debian's own Python, which is the one that has python3-numpy.
run_checks() {
    local model=$1 out=$2 pieces
    for pieces in 50 500; do
        "$ROOT/build/brunt" fracture "$model" -o "$out/$pieces.glb" --pieces "$pieces" --quiet &&
            /usr/bin/python3 "$CHECKERS/pieces.py" "$model" "$out/$pieces.glb" --at-least "$pieces" || return
    done
    "$ROOT/build/brunt" smash "$model" -o "$out" --no-preview --quiet --threads 1 &&
        /usr/bin/python3 "$CHECKERS/vat.py" "$out/vat" "$out/animation.glb" &&
        node "$ROOT/tests/export/validate_gltf.js" "$out"/{500,pieces,animation,vat/mesh}.glb >&2
}

check_model() {
    local out verdict=ok
    out=$(mktemp -d -p "$WORK")
    run_checks "$1" "$out" >"$out/log" 2>"$out/errors" || verdict=FAILED
    printf '%s %s\n%s\n' "$verdict" "${1##*/props/}" "$(sed 's/^/    /' "$out/log")"
    [[ $verdict == ok ]] || { cat "$out/errors" && return 1; }
    rm -rf "$out"
}
export -f run_checks check_model

# shellcheck disable=SC2016 # $1 is for the inner shell.
find "$ASSETS/props" -type f -regextype posix-extended -iregex '.*\.(glb|gltf|fbx|obj|stl|ply)' -print0 | sort -z |
    xargs -0 -n 1 -P "$(nproc)" bash -c 'check_model "$1"' _
