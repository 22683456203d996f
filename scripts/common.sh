# shellcheck shell=bash
# Shared by the scripts here and by .ci/run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(realpath -m "${MD_BUILD_DIR:-$root/build}")

build_packages=(cmake ninja-build ccache clang-22 lld-22 llvm-22-dev llvm-22-tools
  libmlir-22-dev mlir-22-tools libomp-22-dev libzstd-dev zlib1g-dev)
test_packages=(libgtest-dev libclang-rt-22-dev g++ dpkg-dev file graphviz python3 python3-dev python3-venv)

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# require PACKAGE...: installs those that are missing, unless MLIR_DIR is set.
require() {
  [[ -n ${MLIR_DIR:-} ]] && return
  local missing=() package sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  if ! is_debian_12 || ! command -v "${sudo[0]:-apt-get}" >/dev/null; then
    echo "md needs LLVM and MLIR 22 with their shared libraries, CMake, Ninja and a C++17 compiler." >&2
    echo "Install them and set MLIR_DIR to the folder that holds MLIRConfig.cmake." >&2
    echo "On Debian 12, these packages would be installed: ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# require_python [PYTHON]: puts the Python packages that the tests need into $build/venv, where
# `configure` finds them, unless MLIR_DIR is set.
require_python() {
  [[ -n ${MLIR_DIR:-} ]] && return
  local wanted=$root/python/requirements-test.txt venv=$build/venv
  cmp -s "$wanted" "$venv/requirements.txt" && return
  echo "Installing Python packages into $venv" >&2
  [[ -x $venv/bin/pip ]] || "${1:-/usr/bin/python3}" -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$wanted" >&2
  cp "$wanted" "$venv/requirements.txt"
}

# The folder with LLVM's tools.
llvm_bin() {
  echo "${MLIR_DIR:-/usr/lib/llvm-22/lib/cmake/mlir}/../../../bin"
}

# configure [CMAKE_OPTION...]: sets up the build folder, with clang, lld and ccache where there.
configure() {
  local options=(-DCMAKE_BUILD_TYPE=Release) bin
  bin=$(realpath -m "$(llvm_bin)")
  [[ -n ${MLIR_DIR:-} ]] && options+=("-DMLIR_DIR=$MLIR_DIR")
  command -v ninja >/dev/null && options+=(-G Ninja)
  if [[ -z ${CXX:-} && -x $bin/clang++ ]]; then
    options+=("-DCMAKE_C_COMPILER=$bin/clang" "-DCMAKE_CXX_COMPILER=$bin/clang++")
    [[ -x $bin/ld.lld ]] && options+=(-DCMAKE_{EXE,SHARED,MODULE}_LINKER_FLAGS=-fuse-ld=lld)
  fi
  # ccache needs these settings to cache what uses a precompiled header.
  local sloppiness=pch_defines,time_macros,include_file_mtime,include_file_ctime
  command -v ccache >/dev/null && options+=(-DMD_PRECOMPILE_HEADERS=ON
    -DCMAKE_{C,CXX}_COMPILER_LAUNCHER="env;CCACHE_SLOPPINESS=$sloppiness;ccache")
  if [[ -f $build/build.ninja || -f $build/Makefile ]]; then
    (($#)) || return 0
    options=()
  fi
  [[ -x $build/venv/bin/python ]] && options+=("-DPython_EXECUTABLE=$build/venv/bin/python")
  cmake -S "$root" -B "$build" "${options[@]}" "$@" >&2
}

# build_targets [TARGET...]: all of them by default.
build_targets() {
  cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:-all}"
}
