// RUN: md-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{on argument 0 of @f, 'align' describes the address in a pointer, a memref or a tensor argument, not 'i32'}}
func.func private @f(i32 {md.fact = #md.fact<align = 8>})

// -----
// expected-error @below {{'range' describes an integer, or each of a vector or tensor, not 'memref<4xi32>'; state it of a load}}
func.func private @f(memref<4xi32> {md.fact = #md.fact<range = [0, 1]>})

// -----
// expected-error @below {{on result 0 of @f, 'nofpclass' describes a float}}
func.func private @f() -> (index {md.fact = #md.fact<nofpclass = nan>})

// -----
// expected-error @below {{'range' has signed bounds, and 255 does not fit 'i8'}}
func.func private @f(vector<4xi8> {md.fact = #md.fact<range = [0, 255]>})

// -----
// expected-error @below {{'dim.1' is out of range: 'tensor<?xf32>' has 1 dimensions}}
func.func private @f(tensor<?xf32> {md.fact = #md.fact<dim.1 = <multiple_of = 2>>})

// -----
// expected-error @below {{'dim.0' is a size, and 'nonnull' describes the address}}
func.func private @f(tensor<?xf32> {md.fact = #md.fact<dim.0 = <nonnull>>})

// -----
// expected-error @below {{'align' describes a buffer, which a tensor has only as an argument}}
func.func private @f() -> (tensor<4xf32> {md.fact = #md.fact<align = 16>})

// -----
// expected-error @below {{'range' is empty: its bounds are signed and inclusive, and 5 is greater than 4}}
#a = #md.fact<range = [5, 4]>

// -----
// expected-error @below {{'range' takes two integers of up to 64 bits}}
#a = #md.fact<range = 5>

// -----
// expected-error @below {{'align' takes a power of two, up to 2^32, not 48}}
#a = #md.fact<align = 48>

// -----
// expected-error @below {{'multiple_of' is out of range: it must be from 1}}
#a = #md.fact<multiple_of = 0>

// -----
// expected-error @below {{'nofpclass' takes a list of nan, snan}}
#a = #md.fact<nofpclass = [big]>

// -----
// expected-error @below {{'nofpclass' excludes every float}}
#a = #md.fact<nofpclass = [nan, inf, zero, sub, norm]>

// -----
// expected-error @below {{unknown key 'no_alias' in #md.fact; did you mean 'noalias'?}}
#a = #md.fact<no_alias>

// -----
// expected-error @below {{'noalias' describes a result, but 'func.func' has none; put it on an argument}}
func.func private @f(memref<f32>) attributes {md.fact = #md.fact<noalias>}

// -----
func.func @f(%x: i32) {
  // expected-error @below {{'noundef' does not say which of the 2 results of 'arith.mului_extended' it describes}}
  %a, %b = arith.mului_extended %x, %x {md.fact = #md.fact<noundef>} : i32
  return
}

// -----
func.func @f(%m: memref<8xf32>) {
  // expected-error @below {{'noalias' belongs on an argument, or on a call, a load or an allocation}}
  %v = memref.cast %m {md.fact = #md.fact<noalias>} : memref<8xf32> to memref<?xf32>
  return
}

// -----
// expected-error @below {{'cold' contradicts 'hot'}}
#a = #md.prof<cold, hot>

// -----
func.func @f(%x: i32) {
  // expected-error @below {{'cold' belongs on a function or a call, not on 'arith.addi'}}
  %a = arith.addi %x, %x {md.prof = #md.prof<cold>} : i32
  return
}

// -----
// A bare key is checked.
// expected-error @below {{'captures' takes a list of "address"}}
#a = #md.attach<captures = ["everything"]>

// -----
// expected-error @below {{'fpmath' takes a positive float}}
#a = #md.attach<fpmath = -1.0>

// -----
// expected-error @below {{'align' takes a power of two}}
#a = #md.loop<align = 24>

// -----
// The first release took these, so they get warnings only.
func.func @f(%m: memref<f32>, %x: f32) {
  // expected-warning @below {{'fpmath' will have no effect: it takes a positive float}}
  %y = arith.divf %x, %x {md.attach = #md.attach<"fpmath" = #md.node<"rough">>} : f32
  // expected-warning @below {{'invariant.load' will have no effect: LLVM reads it on a load, not on 'memref.store'}}
  memref.store %y, %m[] {md.attach = #md.attach<"invariant.load">} : memref<f32>
  // expected-warning @below {{md does not know "non_temporal", and emits it as it is; did you mean 'nontemporal'?}}
  memref.store %y, %m[] {md.attach = #md.attach<"non_temporal">} : memref<f32>
  affine.for %i = 0 to 4 {
  // expected-warning @below {{did you mean 'unroll.count', without the quotes?}}
  } {md.loop = #md.loop<"unroll.count" = 4>}
  return
}

// -----
module attributes {md.kinds = [#md.kind<attach "nofree", nature = hint>]} {}
