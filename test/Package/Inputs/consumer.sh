#!/usr/bin/env bash
# Usage: consumer.sh CMAKE SOURCE BUILD COMPILER
set -euo pipefail
cmake=$1 source=$2 build=$3 compiler=$4

"$cmake" --install "$build" --prefix first >&2
mv first 'moved prefix'
cp -r "$source/examples/consumer" .
"$cmake" -S consumer -B out -DCMAKE_PREFIX_PATH="$PWD/moved prefix" \
  -DCMAKE_CXX_COMPILER="$compiler" >&2
"$cmake" --build out >&2

out/acme-compile consumer/scale.mlir 2>&1
sed 's/acme.prefetch = 16/acme.prefetch = 65/' consumer/scale.mlir >far.mlir
out/acme-compile far.mlir 2>&1 || echo "refused"
