#!/usr/bin/env bash
# Makes the README's animations again, into docs/pictures. It needs build/brunt and ffmpeg.
set -euo pipefail
cd "$(dirname "$0")/.."

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

# Few colours and no dither keep each to some hundred kilobytes.
readonly SHRINK='fps=12,scale=280:-1:flags=area,split[a][b];[a]palettegen=max_colors=96:stats_mode=diff[p];[b][p]paletteuse=dither=none:diff_mode=rectangle'

for name in building car character; do
    build/brunt run "scenes/animations/$name.json" -o "$WORK/$name" --no-preview --video "$WORK/$name.mp4" --quiet
    ffmpeg -v error -y -i "$WORK/$name.mp4" -vf "$SHRINK" "docs/pictures/$name.gif"
done
