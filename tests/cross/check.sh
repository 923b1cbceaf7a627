#!/usr/bin/env bash
# Builds libbrunt for Windows and for AArch64, runs its tests there, and compares its hashes with those of build/.
set -euo pipefail
cd "$(dirname "$0")/../.."

export WINEPREFIX=$PWD/build-mingw/wine WINEDEBUG=-all
hashes=("-DFRACTURE_HASH=$(build/tests/fracture/hash_simd)" "-DEFFECTS_HASH=$(build/tests/effects/effects_hash_simd)")
for platform in mingw aarch64; do
    cmake -S . -B "build-$platform" -G Ninja --toolchain "$PWD/cmake/$platform.cmake" -DCMAKE_BUILD_TYPE=Release \
        -DBRUNT_{JOLT,BULLET,IO,RENDER}=OFF -DBRUNT_WARNINGS_AS_ERRORS=ON "${hashes[@]}"
    cmake --build "build-$platform"
    [[ $platform != mingw ]] || wineboot --init >/dev/null 2>&1
    ctest --test-dir "build-$platform" --output-on-failure --no-tests=error -j "$(nproc)"
done
