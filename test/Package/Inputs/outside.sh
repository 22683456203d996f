#!/usr/bin/env bash
# Usage: outside.sh COMMAND...: runs it in a new temporary folder.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
"$@"
