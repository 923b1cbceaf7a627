#!/usr/bin/env bash
# Tries Brunt on real models that are not part of the project.
# Usage: scripts/check-assets.sh ASSETS [CHECKERS]
# Every model under ASSETS/props is cut into 500 pieces, cut by two patterns, smashed, and blasted live. The models take
# the patterns in turn, one flat and one rough; with PATTERNS=all in the environment each takes all, both ways. CHECKERS
# holds pieces.py and vat.py, which share no code with Brunt; it defaults to the folder "check" beside ASSETS.
# Every model under ASSETS/cars is rigged, driven, and crashed in all six ways, and every one under ASSETS/characters
# is rigged, shot and dropped. ASSETS/houdini_vat, if it is there, goes through Unreal's form and back.
set -euo pipefail

export ASSETS=${1:?Usage: $0 ASSETS [CHECKERS]}
export CHECKERS=${2:-$ASSETS/../check}
ROOT=$(cd "$(dirname "$0")/.." && pwd)
export ROOT PYTHONDONTWRITEBYTECODE=1

for needed in "$ASSETS/props" "$ASSETS/cars" "$ASSETS/characters" "$CHECKERS/pieces.py" "$CHECKERS/vat.py"; do
    [[ -e $needed ]] || { echo "check-assets: $needed is missing." >&2 && exit 1; }
done

WORK=$(mktemp -d)
export WORK
trap 'rm -rf "$WORK"' EXIT

# Debian's own Python, which is the one that has python3-numpy.
check_cut() {
    local model=$1 file=$2 pieces=$3
    shift 3
    printf '%s: ' "${*:-uniform}"
    "$ROOT/build/brunt" fracture "$model" -o "$file" --pieces "$pieces" --quiet "$@" &&
        /usr/bin/python3 "$CHECKERS/pieces.py" "$model" "$file" --at-least "$pieces"
}

check_prop() {
    local model=$1 out=$2 turn=$3 patterns=(uniform clustered radial slice brick splinter glass) i
    check_cut "$model" "$out/500.glb" 500 || return
    for i in {0..13}; do
        [[ ${PATTERNS:-} == all ]] || ((i == turn % 7 || i == 7 + (turn + 3) % 7)) || continue
        check_cut "$model" "$out/pattern.glb" 50 --pattern "${patterns[i % 7]}" --noise "0.$((i < 7 ? 0 : 8))" || return
    done
    node "$ROOT/tests/assets/blast.js" "$ROOT/build/brunt" "$model" "$out/live" || return
    "$ROOT/build/brunt" smash "$model" -o "$out" --no-preview --quiet --threads 1 &&
        /usr/bin/python3 "$CHECKERS/vat.py" "$out/vat" "$out/animation.glb" &&
        node "$ROOT/tests/export/validate_gltf.js" "$out"/{500,pattern,pieces,animation,vat/mesh}.glb >&2
}

check_car() {
    node "$ROOT/tests/assets/drive.js" "$ROOT/build/brunt" "$1" "$2" &&
        node "$ROOT/tests/export/validate_gltf.js" "$2"/{intact,wreck,animation}.glb >&2
}

check_character() {
    node "$ROOT/tests/assets/shoot.js" "$ROOT/build/brunt" "$1" "$2" &&
        node "$ROOT/tests/export/validate_gltf.js" "$2/animation.glb" >&2
}

check_model() {
    local out verdict=ok check=check_prop
    [[ $1 == "$ASSETS"/cars/* ]] && check=check_car
    [[ $1 == "$ASSETS"/characters/* ]] && check=check_character
    out=$(mktemp -d -p "$WORK")
    "$check" "$1" "$out" "$2" >"$out/log" 2>"$out/errors" || verdict=FAILED
    printf '%s %s\n%s\n' "$verdict" "${1#"$ASSETS"/}" "$(sed 's/^/    /' "$out/log")"
    [[ $verdict == ok ]] || { cat "$out/errors" && return 1; }
    rm -rf "$out"
}
export -f check_cut check_prop check_car check_character check_model

if [[ -d $ASSETS/houdini_vat ]]; then
    "$ROOT/build/brunt" smash "$ASSETS/houdini_vat" -o "$WORK/unreal" --engine unreal --pad --no-preview --quiet
    rm "$WORK"/unreal/vat/{bounds.json,import.txt,mesh.glb}
    "$ROOT/build/brunt" smash "$WORK/unreal/vat" -o "$WORK/back" --no-preview --quiet
    /usr/bin/python3 "$CHECKERS/vat.py" "$WORK/back/vat"
fi

# shellcheck disable=SC2016 # $1 and $2 are for the inner shell.
find "$ASSETS"/{props,cars,characters} -type f -regextype posix-extended -iregex '.*\.(glb|gltf|fbx|obj|stl|ply)' -print0 | sort -z |
    { turn=0 && while IFS= read -rd '' model; do printf '%s\0%s\0' "$model" $((turn++)); done; } |
    xargs -0 -n 2 -P "$(nproc)" bash -c 'check_model "$1" "$2"' _
