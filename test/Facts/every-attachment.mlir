// What md accepts of each of LLVM's fixed kinds, LLVM accepts too, and import gives back.
// RUN: md-translate %s --mlir-to-llvmir 2>&1 | opt -passes=verify -S -o %t.ll
// RUN: md-translate --import-llvm %t.ll 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=verbatim
// RUN: md-opt %s --md-strict --convert-md-to-llvm | md-translate --mlir-to-llvmir | opt -passes=verify -disable-output
// CHECK: llvm.func @f

// Each of those kinds has a record.
// RUN: bash -c 'tr -d "\n " < $MLIR_DIR/../../../include/llvm/IR/FixedMetadataKinds.def | grep -oP "MD_\w+,\"\K[^\"]+"' > %t.names
// RUN: md-tblgen -gen-kinds -I %{build}/source-include %{src}/include/Dialect/MD/IR/AttachKinds.td -o %t.inc
// RUN: bash -c 'while read name; do grep -qF "Attach, \"$name\"" %t.inc || echo "$name"; done < %t.names' | count 0
// RUN: grep -q invariant.load %t.names

llvm.mlir.global external @absolute() {md.attach = #md.attach<absolute_symbol = #md.node<0 : i64, 256 : i64>>} : i8
llvm.mlir.global external @other(0 : i8) : i8
llvm.mlir.global external @table(0 : i64) {section = "side", md.attach = #md.attach<
    type = #md.node<0 : i64, "A">, associated = @other, implicit.ref = @other, exclude, vcall_visibility = 1>} : i64
llvm.func @broker(!llvm.ptr, !llvm.ptr) attributes {md.attach = #md.attach<callback = #md.node<#md.node<0 : i64, 1 : i64, false>>>}
llvm.func @target()

llvm.func @f(%p: !llvm.ptr, %n: i64, %x: f32, %c: i1) attributes {md.attach = #md.attach<
    section_prefix = ["section_prefix", "hot"], func_sanitize = [846595819, 7], kcfi_type = 12345678, pcsections = ["side"]>} {
  %slot = llvm.alloca %n x i32 {md.attach = #md.attach<coro.outside.frame, annotation = ["auto-init"]>} : (i64) -> !llvm.ptr
  %q = llvm.load %p {md.attach = #md.attach<nonnull, noundef, align = 8, dereferenceable = 8, invariant.load, invariant.group,
      tbaa = "pointer" in "root", alias.scope = ["a"], noalias = ["b"], nontemporal, nosanitize>} : !llvm.ptr -> !llvm.ptr
  %i = llvm.load %p {md.attach = #md.attach<range = #md.node<0, 5>, noalias.addrspace = #md.node<5, 6>,
      mmra = ["amdgpu-synchronize-as", "global"], llvm.mem.parallel_loop_access = #md.node<#md.node<>>>} : !llvm.ptr -> i32
  %r = llvm.inttoptr %n {md.attach = #md.attach<nofree, dereferenceable_or_null = 4>} : i64 to !llvm.ptr
  llvm.store %r, %p {md.attach = #md.attach<captures = ["address", "read_provenance"]>} : !llvm.ptr, !llvm.ptr
  %y = llvm.fdiv %x, %x {md.attach = #md.attach<fpmath = 2.5>} : f32
  "llvm.intr.memcpy"(%p, %q, %n) <{isVolatile = false}> {md.attach = #md.attach<
      tbaa.struct = #md.node<0 : i64, 4 : i64, #md.node<#md.node<"int", #md.node<"root">, 0 : i64>, #md.node<"int", #md.node<"root">, 0 : i64>, 0 : i64>>>} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call %q() {md.attach = #md.attach<callees = [@target], callee_type = #md.node<#md.node<0 : i64, "_ZTSFvE.generalized">>,
      alloc_token = ["int", false], llvm.preserve.access.index = #md.node<"type">>} : !llvm.ptr, () -> ()
  llvm.cond_br %c, ^a, ^b {md.attach = #md.attach<unpredictable, make.implicit, irr_loop = ["loop_header_weight", 100]>}
^a:
  llvm.return
^b:
  llvm.return
}

// REQUIRES: llvm-22
