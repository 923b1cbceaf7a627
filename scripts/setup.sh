#!/usr/bin/env bash
# Installs what Brunt needs and this machine lacks, and does nothing when all is there.
# Usage: scripts/setup.sh [GROUP...]. The build's own needs always come; a group adds more: test, film, bench,
# lint, assets, package, web, cross, blender, fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly JOLT_VERSION=5.5.0
readonly JOLT_PREFIX=$PWD/.deps/jolt

packages=(
    gcc g++ libc6-dev cmake ninja-build pkg-config
    libassimp-dev libmeshoptimizer-dev libcglm-dev libjson-c-dev libstb-dev libwebp-dev libtinyexr-dev zlib1g-dev
    libepoxy-dev libegl-dev libegl-mesa0 libgl1-mesa-dri libopengl0 libgl1 libcgif-dev fonts-dejavu-core
    libsdl2-dev libbullet-dev libcmocka-dev
)
needs_node=false

fail() {
    echo "setup: $*" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

install_packages() {
    if ! has apt-get; then
        echo "setup: there is no apt here, so CMake will look for your own builds of: ${packages[*]}" >&2
        return
    fi
    local missing=() as_root=() package
    for package in "${packages[@]}"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        has sudo || fail "there is no sudo. As root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    echo "setup: installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

install_jolt() {
    [[ -z ${Jolt_DIR:-} ]] || return 0
    compgen -G "$JOLT_PREFIX/conda-meta/jolt-physics-$JOLT_VERSION-*.json" >/dev/null && return 0
    if [[ $(uname -m) == x86_64 && -r /proc/cpuinfo ]] && ! grep -qw avx2 /proc/cpuinfo; then
        echo "setup: this processor lacks the AVX2 that conda-forge's Jolt needs, so Brunt will use Bullet." >&2
        return
    fi
    local client
    for client in micromamba mamba conda; do
        has "$client" || continue
        echo "setup: installing Jolt $JOLT_VERSION into .deps/jolt with $client"
        rm -rf "$JOLT_PREFIX" # What an interrupted install left.
        "$client" create --quiet --yes --prefix "$JOLT_PREFIX" --override-channels --channel conda-forge "jolt-physics=$JOLT_VERSION" && return
        rm -rf "$JOLT_PREFIX"
    done
    echo "setup: Jolt cannot be had, so Brunt will use Bullet, which is slower. For Jolt, put micromamba, mamba or conda on" \
        "PATH, or set Jolt_DIR to your own build of Jolt $JOLT_VERSION; then run make clean." >&2
}

install_node_modules() {
    cmp -s package-lock.json node_modules/.installed-lock && return 0
    echo "setup: installing npm packages"
    npm ci --no-audit --no-fund --ignore-scripts --loglevel=error
    cp package-lock.json node_modules/.installed-lock
}

for group in "$@"; do
    case $group in
    test) packages+=(ffmpeg xvfb xdotool xclip glslang-tools spirv-cross locales) ;;
    film) packages+=(ffmpeg) ;;
    bench) packages+=(voro++) ;;
    lint) packages+=(clang-format clang-tidy shellcheck git) ;;
    assets) packages+=(python3-numpy assimp-utils) ;;
    package) packages+=(dpkg-dev file git) ;;
    web) packages+=(emscripten chromium) ;;
    cross) packages+=(gcc-mingw-w64-x86-64-posix wine wine64 gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user) ;;
    blender) packages+=(blender python3-numpy) ;;
    fuzz) packages+=(clang libclang-rt-dev llvm) ;;
    *) fail "there is no group \"$group\". Use test, film, bench, lint, assets, package, web, cross, blender or fuzz." ;;
    esac
    [[ $group =~ ^(film|package|cross|blender|fuzz)$ ]] || needs_node=true
done
if $needs_node && ! { has node && has npm; }; then
    packages+=(nodejs npm)
fi

install_packages
install_jolt
if $needs_node; then
    install_node_modules
fi
