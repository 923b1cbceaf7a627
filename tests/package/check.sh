#!/usr/bin/env bash
# Uses Brunt from outside the checkout, as docs/integrating.md says to: installed, from both packages, and by FetchContent.
# It needs `make package` first.
set -euo pipefail
cd "$(dirname "$0")/../.."

ROOT=$PWD
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
export XDG_CACHE_HOME=$WORK/cache

fail() {
    echo "test-package: $*" >&2
    exit 1
}

# snippet LANGUAGE N: that block of code from the manual.
snippet() {
    awk -v start="\`\`\`$1" -v wanted="$2" '/^```$/ { on = 0 } on; $0 == start { on = ++seen == wanted }' "$ROOT/docs/integrating.md"
}

expect_wall() {
    "$1" | grep 'ejects [1-9][0-9]* of 100' >/dev/null || fail "$1 broke no wall."
}

# build_game PREFIX [CMAKE OPTION...]
build_game() {
    rm -rf game/build
    cmake -S game -B game/build -G Ninja "-DCMAKE_PREFIX_PATH=$1" "${@:2}" >/dev/null
    cmake --build game/build >/dev/null
    expect_wall game/build/game
}

check_exports() {
    local declared exported
    declared=$(grep -hoP '^BRUNT_API[^(]*\K\bbrunt_\w+(?=\()' "$1"/include/brunt/*.h | sort)
    [[ -e $1/lib/libbrunt_jolt.so ]] || declared=$(grep -v brunt_jolt_backend <<<"$declared")
    exported=$(nm -D --defined-only -j "$1"/lib/libbrunt*.so.0 | grep -v -e '^$' -e ':$' | sort)
    diff <(echo "$declared") <(echo "$exported") || fail "the shared libraries do not export exactly the public API."
    local header
    for header in "$1"/include/brunt/*.h; do
        cc -std=c17 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -include "$header" -x c - <<<'int used;'
        c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -include "$header" -x c++ - <<<'int used;'
    done
}

# Nothing may be loaded from the checkout, which a user does not have.
check_program() {
    mkdir -p elsewhere
    (cd elsewhere && LD_DEBUG=files LD_DEBUG_OUTPUT=loaded "$1/bin/brunt" smash builtin:wall -o wall --pieces 9 --html --quiet "${@:2}")
    [[ -s elsewhere/wall/vat/pos.exr && -s elsewhere/wall/smash.html ]] || fail "the installed brunt wrote nothing."
    ! grep -F "$ROOT/" elsewhere/loaded.* || fail "the installed brunt needs the checkout."
    local file
    for file in man/man1/brunt.1 bash-completion/completions/brunt brunt/shaders/masked_vat.glsl brunt/scenes/tower.json \
        brunt/engines/godot/masked_vat.gdshaderinc; do
        [[ -s $1/share/$file ]] || fail "share/$file is missing."
    done
    [[ ! -e $1/lib/libbrunt_jolt.so ]] || grep -q '"physics": "jolt"' elsewhere/wall/report.json || fail "Jolt did not load."
    rm -r elsewhere
}

cd "$WORK"
mkdir game tarball
snippet c 1 >game/main.c
snippet cmake 1 >game/CMakeLists.txt
(($(wc -l <game/main.c) < 60)) || fail "the manual's program has grown to 60 lines."
diff game/main.c <(tail -n +2 "$ROOT/examples/break_wall.c") || fail "the manual's program is not examples/break_wall.c."

echo "test-package: installed, and then moved"
cmake --install "$ROOT/build" --prefix "$WORK/first" >/dev/null
mv first "moved here"
check_exports "$WORK/moved here"
check_program "$WORK/moved here" --fps 5
build_game "$WORK/moved here"
readelf -d game/build/game | grep libbrunt_io.so >/dev/null || fail "the default is not shared."
build_game "$WORK/moved here" -Dbrunt_STATIC=ON
! readelf -d game/build/game | grep libbrunt_io.so || fail "brunt_STATIC is not static."

echo "test-package: the tarball, by pkg-config"
tar -xzf "$ROOT"/build/packages/brunt-*.tar.gz -C tarball --strip-components 1
check_program "$WORK/tarball" --no-preview
read -ra flags < <(PKG_CONFIG_PATH=$WORK/tarball/lib/pkgconfig pkg-config --cflags --libs brunt-io brunt-bullet)
cc game/main.c "${flags[@]}" "-Wl,-rpath,$WORK/tarball/lib" -o by_pkg_config
expect_wall ./by_pkg_config

echo "test-package: the .deb"
dpkg-deb -f "$ROOT"/build/packages/brunt_*.deb Depends | grep libassimp >/dev/null || fail "the .deb lists no dependencies."
dpkg-deb -x "$ROOT"/build/packages/brunt_*.deb deb
check_program "$WORK/deb/usr" --no-preview
build_game "$WORK/deb/usr"

echo "test-package: FetchContent"
git init -q origin
git -C "$ROOT" ls-files -z --cached --others --exclude-standard | tar -C "$ROOT" --null -T - --ignore-failed-read -c | tar -C origin -x
git -C origin add -A
git -C origin -c user.name=test -c user.email=test@example.com commit -qm copy
snippet cmake 2 >fetch.cmake
sed -i -e '/^find_package/{r fetch.cmake' -e 'd}' game/CMakeLists.txt
sed -i "s|URL_OF_BRUNT|file://$WORK/origin|; s|GIT_TAG main|GIT_TAG $(git -C origin rev-parse HEAD)|" game/CMakeLists.txt
build_game ""
echo "test-package: all is well"
