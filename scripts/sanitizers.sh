# shellcheck shell=bash
# Shared by scripts/sanitize and scripts/fuzz, which share a build.

address_flags="-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr,function -fno-sanitize-recover=all"

# configure_sanitized FLAGS: with assertions, so that those in LLVM's headers are checked too.
configure_sanitized() {
  require "${build_packages[@]}" "${test_packages[@]}"
  require_python
  configure -DCMAKE_{C,CXX}_FLAGS="$1" -DCMAKE_{C,CXX}_FLAGS_RELEASE=-O1
}

# libMLIR is not instrumented: it would not undo the poisoning by inline allocators in our code.
export ASAN_OPTIONS=allow_user_poisoning=0:detect_container_overflow=0
# With ignore_noninstrumented_modules, no race on libMLIR's threads would be seen at all.
export TSAN_OPTIONS="halt_on_error=1:suppressions='$root/scripts/tsan-suppressions.txt'"
