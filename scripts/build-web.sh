#!/usr/bin/env bash
# Builds the npm package in build-web/package, and packs it beside that.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly PACKAGE=build-web/package

[[ -f build-web/build.ninja ]] || emcmake cmake -S . -B build-web -G Ninja -DCMAKE_BUILD_TYPE=Release -DBRUNT_INSTALL=OFF
cmake --build build-web
rm -rf "$PACKAGE" build-web/*.tgz
node_modules/.bin/tsc -p web/three
cp build-web/web/wasm/brunt.wasm web/three/package.json LICENSE "$PACKAGE"
cp docs/web.md "$PACKAGE/README.md"
for name in masked_vat lattice_noise wounds; do
    node -p "'export const $name = ' + JSON.stringify(require('fs').readFileSync('shaders/$name.glsl', 'utf8')) + ';'"
done >"$PACKAGE/shaders.js"
npm pack --silent --pack-destination build-web "./$PACKAGE"
