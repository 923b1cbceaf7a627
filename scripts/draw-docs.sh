#!/usr/bin/env bash
# Draws the manual's pictures again, into docs/pictures. It needs build/brunt and ffmpeg.
set -euo pipefail
cd "$(dirname "$0")/.."

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

# draw NAME WIDTH MODEL OPTION...
draw() {
    local name=$1 width=$2
    shift 2
    build/brunt fracture "$@" -o "$WORK/pieces.glb" --picture "$WORK/$name.png" --quiet
    ffmpeg -v error -y -i "$WORK/$name.png" -vf "scale=$width:-1" -q:v 4 "docs/pictures/$name.jpg"
}

for pattern in uniform clustered radial slice; do
    draw "$pattern" 640 builtin:wall --pattern "$pattern" --pieces 110 --explode 0.25 --show pieces
done
draw brick 640 builtin:wall --pattern brick --bond flemish --pieces 110 --explode 0.2 --show pieces
draw splinter 640 builtin:plank --material wood --pieces 30 --explode 0.6
draw glass 640 builtin:pane --material glass --pieces 150 --impact 0.2,0.7,0 --explode 0.12 --show pieces
draw noise 640 builtin:cube --material concrete --noise-detail 3 --pieces 14 --explode 0.7
draw bite 1100 builtin:deck --recipe examples/recipes/shelled-deck.json --explode 0.28
draw spans 800 builtin:deck --pieces 1500 --clusters 16 --elongation 6 --anchor-nodes 'pier*' --show clusters --explode 0.15
draw layers 1100 builtin:deck --material concrete --cutter builtin:sphere --cutter-at 5,4.6,4 --cutter-size 4.5 --pieces 7 \
    --layers asphalt:12cm,rubble:20cm --layers-under asphalt --embed rebar --explode 0.3
draw hairlines 800 builtin:sphere --material stone --pattern uniform --pieces 12 --hairlines --impact 0.3,0.6,0.45 \
    --explode 0

# film NAME COMMAND...: its contact sheet, less the title.
film() {
    local name=$1
    shift
    build/brunt "$@" -o "$WORK/$name" --quiet
    ffmpeg -v error -y -i "$WORK/$name/sheet.png" -vf "crop=iw:ih-30:0:30,scale=1400:-1" -q:v 4 "docs/pictures/$name.jpg"
}

film overpass run scenes/overpass.json
film tower run scenes/tower.json
film pole crash builtin:sedan --into pole
film rollover run scenes/rollover.json
film pileup run scenes/pileup.json
film shoot shoot builtin:mannequin
film ragdolls run scenes/ragdolls.json
film wounds run scenes/wounds.json
film pyro run scenes/pyro.json
film weapons run scenes/weapons.json
film decals run scenes/decals.json
film looks run scenes/looks.json
film sideswipe run scenes/sideswipe.json
film shooting-range run scenes/shooting-range.json
film chase run scenes/chase.json
film explosion pyro explosion
