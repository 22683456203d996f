// RUN: md-opt --md-check-facts --verify-diagnostics --split-input-file %s -o /dev/null

module attributes {md.kinds = [#md.kind<attach "acme.bound", nature = fact>]} {
  // expected-warning @+1 {{unchecked: noalias: the function has no body here}}
  func.func private @external(memref<4xf32> {md.fact = #md.fact<noalias, align = 4>})

  // expected-warning @+2 {{unchecked: dereferenceable: its kind has no check for it}}
  // expected-warning @+1 {{unchecked: noalias: it is checked in callers, and none is here}}
  func.func @f(%m: memref<4xf32> {md.fact = #md.fact<dereferenceable = 16>}, %g: () -> ())
      -> (memref<4xf32> {md.fact = #md.fact<noalias>}) {
    // expected-warning @+1 {{unchecked: mustprogress}}
    affine.for %i = 0 to 4 {
      // expected-warning @+2 {{unchecked: tbaa}}
      // expected-warning @+1 {{unchecked: acme.bound}}
      %x = affine.load %m[%i] {md.attach = #md.attach<tbaa = "float" in "root", "acme.bound" = #md.node<4>, "acme.note">} : memref<4xf32>
      // Math needs no notice.
      %y = math.erf %x : f32
      affine.store %y, %m[%i] : memref<4xf32>
    } {md.loop = #md.loop<mustprogress, unroll.count = 2>}
    // expected-warning @+1 {{unseen: the accesses of @external, unless it is checked elsewhere}}
    call @external(%m) : (memref<4xf32>) -> ()
    call @external(%m) : (memref<4xf32>) -> ()
    // expected-warning @+1 {{unseen: the accesses of indirect calls in @f}}
    call_indirect %g() : () -> ()
    // expected-warning @+1 {{unseen: the accesses of 'llvm.inline_asm'}}
    llvm.inline_asm has_side_effects "", "" : () -> ()
    return %m : memref<4xf32>
  }
}

// -----

func.func @kernel(%n: index) {
  // expected-error @+1 {{facts cannot be checked on a GPU}}
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    gpu.terminator
  }
  return
}

// -----

// expected-error @+1 {{the checker needs the C library's 'getenv'; rename this symbol}}
memref.global @getenv : memref<i32> = dense<0>
func.func @f() {
  return
}
