#!/usr/bin/env bash
# Usage: run.sh OUTPUT MD_COMPILE_ARGUMENT... Fails if the program leaks or frees twice.
set -euo pipefail
program=$1
shift
md-compile "$@" -o "$program.o"
clang "$program.o" "$(dirname "$0")/runtime.c" -lm -Wl,--wrap=malloc,--wrap=free,--wrap=calloc \
  -o "$program"
"$program"
