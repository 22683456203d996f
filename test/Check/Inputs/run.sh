# Usage: run.sh FILE SCRATCH [FLAG...]. Builds FILE, whose @test takes an index, with checks. With 0 it
# must run clean. Prints the warnings, then all reports for 1. LINK holds more arguments for the linker.
set -eu
source=$1 scratch=$2
shift 2
md-compile --check-facts "$@" "$source" -o "$scratch.o" 2>&1 | sed -n '/: \(warning\|error\): /p'
cc "$(dirname "$0")/main.c" "$scratch.o" ${LINK:-} -lm -o "$scratch"
"$scratch" 0
MD_CHECK_KEEP_GOING=1 "$scratch" 1 2>&1
