#!/usr/bin/env bash
# The formatter checks, the linters and the type checker. It needs a configured build/.
set -euo pipefail
cd "$(dirname "$0")/.."

files() {
    git ls-files -z --cached --others --exclude-standard -- "$@" ':!tests/promises/first/brunt'
}

echo "lint: layers"
scripts/check-layers.sh

echo "lint: clang-format"
files '*.c' '*.h' '*.cpp' | xargs -0 clang-format --dry-run --Werror

echo "lint: shellcheck"
files '*.sh' .ci/run | xargs -0 shellcheck

echo "lint: prettier, ESLint and tsc"
files '*.js' '*.ts' | xargs -0 node_modules/.bin/prettier --log-level warn --check
node_modules/.bin/eslint --max-warnings 0 .
node_modules/.bin/tsc

# The analyser's paths through one function. Its own 225,000 take three times as long, which CI has no time for.
readonly NODES=${ANALYSER_NODES:-40000}

echo "lint: clang-tidy"
files '*.c' '*.cpp' | xargs -0 -P "$(nproc)" -n 4 clang-tidy -p build --quiet \
    --extra-arg={-Xclang,-analyzer-config,-Xclang,"max-nodes=$NODES"} 2>&1 | { grep -v ' generated\.$' || true; }
