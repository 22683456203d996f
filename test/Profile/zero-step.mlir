// A step that was mostly 0, in a loop that then did not run, is not made constant.
// RUN: md-compile --profile-generate %s -o %t.o && clang -fprofile-instr-generate %t.o -o %t
// RUN: env LLVM_PROFILE_FILE=%t.raw %t && llvm-profdata merge %t.raw -o %t.profdata
// RUN: md-compile --profile-use=%t.profdata %s --emit=llvm | lli

memref.global @a : memref<1000xi32> = dense<0>
func.func @f(%a: memref<1000xi32>, %n: index, %stride: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant 1 : i32
  %on = arith.cmpi sgt, %stride, %c0 : index
  scf.for %t = %c0 to %n step %c1 {
    memref.store %v, %a[%t] : memref<1000xi32>
    scf.if %on {
      scf.parallel (%i) = (%c0) to (%n) step (%stride) {
        memref.store %v, %a[%i] : memref<1000xi32>
      }
    }
  }
  return
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %n = arith.constant 1000 : index
  %a = memref.get_global @a : memref<1000xi32>
  call @f(%a, %n, %c0) : (memref<1000xi32>, index, index) -> ()
  %z = arith.constant 0 : i32
  return %z : i32
}
