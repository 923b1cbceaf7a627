#!/usr/bin/env bash
# Runs each kind of work that is shared between threads, in the build with ThreadSanitizer. Any report ends it.
set -euo pipefail
cd "$(dirname "$0")/../.."

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
export TSAN_OPTIONS="halt_on_error=1"

# GCC 12's runtime cannot start where addresses are randomised widely.
plain() {
    echo "threads: $*"
    setarch "$(uname -m)" -R "$@"
}

brunt() {
    plain build-threads/brunt "$@" --threads 4 --quiet
}

plain build-threads/tests/threads/test_sharing
BRUNT_PHYSICS=bullet plain build-threads/tests/threads/test_sharing
brunt smash builtin:house -o "$out/house" --pieces 120 --noise 0.5 --no-preview
brunt fracture builtin:deck -o "$out/deck.glb" --recipe examples/recipes/shelled-deck.json
brunt pyro explosion -o "$out/pyro" --grid 24 --frames 4 --size 128 --no-preview
for scene in cannon ragdolls glass weapons; do
    brunt run "scenes/$scene.json" -o "$out/$scene" --no-preview --no-cache
done
echo "threads: clean"
