// main returns 0. Each inlined copy needs scopes of its own, as LLVM's inliner and MLIR's for llvm.func give, or must lose them.
// RUN: md-opt %s --inline --md-lower-to-llvm | md-translate --mlir-to-llvmir | opt -O2 | lli
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#out = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
memref.global @cells : memref<4xi32> = dense<0>
// In each call, to and from are different cells.
func.func private @step(%m: memref<4xi32>, %to: index, %from: index) {
  %one = arith.constant 1 : i32
  %x = memref.load %m[%from] {md.attach = #md.attach<"noalias" = #md.node<#out>>} : memref<4xi32>
  %y = arith.addi %x, %one : i32
  memref.store %y, %m[%to] {md.attach = #md.attach<"alias.scope" = #md.node<#out>>} : memref<4xi32>
  return
}
func.func @main(%argc: i32) -> i32 {
  %m = memref.get_global @cells : memref<4xi32>
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %also1 = arith.index_cast %argc : i32 to index
  func.call @step(%m, %c2, %c1) : (memref<4xi32>, index, index) -> ()
  func.call @step(%m, %also1, %c2) : (memref<4xi32>, index, index) -> ()
  func.call @step(%m, %c3, %c1) : (memref<4xi32>, index, index) -> ()
  %r = memref.load %m[%c3] : memref<4xi32>
  %want = arith.constant 3 : i32
  %bad = arith.cmpi ne, %r, %want : i32
  %status = arith.extui %bad : i1 to i32
  return %status : i32
}
