// Explaining leaves the user's debug information as it is, and adds none.
// RUN: md-compile %s --emit=llvm -o %t.plain.ll
// RUN: md-compile %s --emit=llvm --explain -o %t.ll && diff %t.ll %t.plain.ll
// RUN: md-compile %s --emit=llvm --md-strict -o %t.ll && diff %t.ll %t.plain.ll
// RUN: opt -passes=verify -disable-output %t.ll 2>&1 | not grep .
// RUN: FileCheck %s --implicit-check-not=md-compile < %t.ll

// The same where only a global has any.
// RUN: sed '/^llvm.func @described/,$d' %s | md-compile --emit=llvm --explain | FileCheck %s

// CHECK: @g = {{.*}}global i32 1, !dbg
// CHECK: !DIGlobalVariable(name: "g"

#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#variable = #llvm.di_global_variable<scope = #unit, name = "g", file = #file, line = 1, type = #int, isDefined = true>
#scope = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "described", file = #file, line = 2, subprogramFlags = Definition, type = #llvm.di_subroutine_type<>>

llvm.mlir.global @g(1 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #variable, expr = <>>]} : i32

llvm.func @external()
llvm.func @plain() {
  llvm.call @external() : () -> ()
  llvm.return
}
llvm.func @described() {
  llvm.call @plain() : () -> () loc("a.c":3:1)
  llvm.return loc("a.c":4:1)
} loc(fused<#scope>["a.c":2:1])
