// What LLVM had allocated when it crashed stays allocated.
// RUN: env LSAN_OPTIONS=detect_leaks=0 md-translate --mlir-to-llvmir --split-input-file --verify-diagnostics %s

llvm.func @rejected(%p: !llvm.ptr) {
  %a = llvm.load %p {md.attach = #md.attach<"acme">} : !llvm.ptr -> i32
  // expected-warning @below {{'fpmath' will have no effect}}
  // expected-error @below {{LLVM rejects md.attach fpmath = 1.000000e+00 : f32 on 'llvm.load': fpmath requires a floating point result}}
  %b = llvm.load %p {md.attach = #md.attach<"acme", "fpmath" = #md.node<1.0 : f32>>} : !llvm.ptr -> i32
  llvm.return {md.attach = #md.attach<"acme">}
}

// -----

llvm.func @crashes_the_verifier(%p: !llvm.ptr) {
  // expected-error @below {{LLVM rejects md.attach "md.verbatim.range"}}
  %a = llvm.load %p {md.attach = #md.attach<"md.verbatim.range" = #md.node<null, null>>} : !llvm.ptr -> i32
  llvm.return
}

// -----

// expected-error @below {{a node of "llvm.module.flags" takes a behavior from 1 to 8, a string and a value}}
module attributes {md.attach = #md.attach<"llvm.module.flags" = #md.node<"short">>} {
}

// -----

// expected-error @below {{LLVM rejects md.attach "llvm.ident"}}
module attributes {md.attach = #md.attach<"llvm.ident" = #md.node<1>>} {
}

// -----

// expected-error @below {{refers to @missing, which is no function, global or alias of this module}}
llvm.func @symbol() attributes {md.attach = #md.attach<"acme" = #md.node<@missing>>}

// -----

// expected-error @below {{is no valid LLVM constant}}
llvm.func @constant() attributes {md.attach = #md.attach<"acme" = #md.node<#md.constant<"ptrtoint"(1) : i64>>>}

// -----

// expected-error @below {{two different metadata nodes have the same id}}
llvm.func @ids() attributes {md.attach = #md.attach<"a" = #md.node<id = distinct[0]<>, 1>, "b" = #md.node<id = distinct[0]<>, 2>>}

// -----

llvm.func @conflict(%c: i1) {
  // expected-error @below {{both an md attribute and one of the LLVM dialect give !prof}}
  llvm.cond_br %c weights([1, 2]), ^a, ^a {md.prof = #md.prof<branch_weights = [3, 4]>}
^a:
  llvm.return
}

// -----

llvm.func @debug_location() {
  // expected-error @below {{!dbg comes from the op's location}}
  llvm.return {md.attach = #md.attach<"md.verbatim.dbg">}
}

// -----

llvm.func @call_attributes() {
  // expected-error @below {{"bultin", which is none of LLVM's attributes}}
  llvm.call @call_attributes() {md.attach = #md.attach<call_attributes = #md.node<"bultin">>} : () -> ()
  llvm.return
}

// -----

llvm.func @no_instruction(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  // expected-warning @below {{'llvm.add' gave no instruction to attach it to}}
  %two = llvm.add %one, %one {md.attach = #md.attach<"acme">} : i32
  // expected-warning @below {{'md.phi' gave no instruction to attach it to}}
  %y = md.phi %x {md.attach = #md.attach<"acme">} : i32
  llvm.return %y : i32
}

// -----

llvm.func @bare_null() {
  // expected-error @below {{cannot wrap a null without a type}}
  %0 = md.metadata_as_value null
  llvm.return
}

// -----

// expected-error @below {{'func.func' is not lowered far enough to become LLVM IR; run 'md-opt --md-lower-to-llvm' first}}
func.func @high() {
  return
}

// -----

llvm.func @half_way(%c: i1) {
  // expected-error @below {{'scf.if' is not lowered far enough}}
  scf.if %c {
  }
  llvm.return
}

// -----

llvm.func @no_name() {
  // expected-error @below {{"md.verbatim." needs the name of an attachment after it}}
  llvm.return {md.attach = #md.attach<"md.verbatim.">}
}

// -----

llvm.func @assignment(%p: !llvm.ptr) {
  // expected-error @below {{!DIAssignID comes from the op's location, not from md.attach}}
  llvm.store %p, %p {md.attach = #md.attach<"md.verbatim.DIAssignID">} : !llvm.ptr, !llvm.ptr
  llvm.return
}

// -----

// expected-error @below {{has a NUL character, which no symbol of LLVM can have}}
llvm.func @"a\00b"()

// -----

func.func @tensors(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{'arith.addf' works on tensors, which LLVM IR lacks; bufferize first}}
  %b = arith.addf %a, %a : tensor<4xf32>
  return %b : tensor<4xf32>
}
