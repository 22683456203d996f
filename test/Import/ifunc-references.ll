; An alias or an initializer may name an ifunc, as with clang's target_clones.
; REQUIRES: has-ifunc-op
; RUN: md-translate --import-llvm %s | md-translate --mlir-to-llvmir | FileCheck %s --implicit-check-not=md.ifunc

; CHECK: @table = constant [2 x ptr] [ptr @clones, ptr @clones]
; CHECK: @clones.ifunc = alias i32 (i32), ptr @clones
; CHECK: @clones = ifunc i32 (i32), ptr @resolver
@table = constant [2 x ptr] [ptr @clones, ptr @clones]
@clones.ifunc = alias i32 (i32), ptr @clones
@clones = ifunc i32 (i32), ptr @resolver

define ptr @resolver() {
  ret ptr null
}
