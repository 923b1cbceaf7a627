#!/usr/bin/env bash
# Imports what smash, crash and shoot export into a headless Blender, and plays it. It needs build/brunt.
set -euo pipefail
cd "$(dirname "$0")/../.."

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

build/brunt smash builtin:wall -o "$WORK/smash" --pieces 30 --engine unity --no-preview --quiet
build/brunt crash builtin:sedan -o "$WORK/crash" --no-preview --quiet
build/brunt shoot builtin:mannequin -o "$WORK/shoot" --limp --no-preview --quiet

# Blender finds its Python by the first one on PATH, and only Debian's has its packages.
PATH=/usr/bin:/bin blender --background --factory-startup --python-exit-code 1 --python tests/blender/play.py -- "$WORK" |
    grep '^played'
