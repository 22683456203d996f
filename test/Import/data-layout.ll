; dlti.dl_spec has no place for vector alignment or non-integral pointers.
; RUN: md-translate --import-llvm %s | md-translate --mlir-to-llvmir | FileCheck %s

; CHECK: target datalayout = "e-i64:64-v24:32-ni:10:11"
target datalayout = "e-i64:64-v24:32-ni:10:11"
