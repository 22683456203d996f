; What upstream's import leaves out comes back, to the letter.
; RUN: %{exact} %s
; RUN: md-translate --import-llvm --mlir-print-local-scope %s | FileCheck %s
; RUN: %{exact} %s --prefer-unregistered-intrinsics

target datalayout = "e-m:e-p:64:64:64:32-i64:64-Fi8-n8:16:32:64-S128"

%pair = type { i32, i32 }
$group = comdat any

; CHECK-DAG: @imported{{.*}}keywords = #md.node<"dllimport">
@imported = external dllimport global i32
@exported = dllexport global i32 1
@tls = thread_local(initialexec) global i32 0
@tls.local = internal thread_local(localdynamic) unnamed_addr global i32 0
@far = global i32 0, section "far", partition "part", code_model "large", align 64
@unchecked = global i32 0, no_sanitize_address, no_sanitize_hwaddress, sanitize_address_dyninit
@tagged = protected externally_initialized global i32 0, sanitize_memtag
@placed = global i32 0 #0
@group = linkonce_odr hidden global i32 0, comdat
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }, { i32, ptr, ptr } { i32 2, ptr @start, ptr @group }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 3, ptr @start, ptr @start }]

@alias = dllexport unnamed_addr alias i32, ptr @exported, partition "part"
@tls.alias = hidden thread_local(localexec) alias i32, ptr @tls
@chosen = protected ifunc void (), ptr @choose, partition "part"

define dllexport void @start() partition "part" prefix i32 7 prologue { i8, ptr } { i8 1, ptr @far } {
  ret void
}

define ptr @choose() local_unnamed_addr section "text" align 32 gc "shadow-stack" {
  ret ptr @start
}

declare dllimport void @outside() #1
declare preserve_nonecc void @frugal()
declare cc1000 void @odd()
declare swiftcc noext i8 @swift(ptr swiftself, ptr swifterror, ptr swiftasync)
declare i32 @personality(...)

; CHECK-LABEL: llvm.func @parameters
; CHECK-SAME: parameter_attributes = [#md.node<"nofpclass(nan inf)">, #md.node<"dead_on_unwind",
define nofpclass(nan inf) float @parameters(ptr dead_on_unwind noalias writable initializes((0, 4), (6, 8)) %0, ptr captures(address) "acme"="a,b" %1, ptr byval(%pair) captures(none) dead_on_return %2, i32 range(i32 1, 9) %3) #1 {
  ret float 0.000000e+00
}

; What upstream keeps is left to it.
; CHECK-LABEL: llvm.func @flags
; CHECK: llvm.add %{{.*}} overflow<nsw, nuw> : i32
; CHECK: llvm.icmp {{.*}}keywords = #md.node<"samesign">
define float @flags(i32 %0, float %1, ptr %2, double %3) {
  %5 = add nuw nsw i32 %0, %0
  %6 = icmp samesign ult i32 %0, %5
  %7 = or disjoint i32 %0, %5
  %8 = lshr exact i32 %7, 1
  %9 = trunc nuw nsw i32 %8 to i8
  %10 = uitofp nneg i8 %9 to float
  %11 = getelementptr nusw nuw i8, ptr %2, i32 %0
  %12 = fptrunc nnan double %3 to float
  %13 = fpext contract afn float %12 to double
  %14 = select nsz i1 %6, float %1, float %10
  %15 = load atomic volatile i32, ptr %11 syncscope("agent") acquire, align 8
  %16 = cmpxchg weak volatile ptr %2, i32 %0, i32 %15 syncscope("singlethread") acq_rel monotonic, align 16
  %17 = atomicrmw volatile fmaximum ptr %2, float %1 seq_cst, align 4
  br i1 %6, label %18, label %19

18:
  br label %19

19:
  %20 = phi fast float [ %14, %18 ], [ %12, %4 ]
  ret float %20
}

; CHECK-LABEL: llvm.func @calls
; CHECK: llvm.call @start() {{.*}}call_attributes = [#md.node<"cold">, #md.node<"nofree">, #md.node<"allockind(\22alloc,zeroed\22)">, #md.node<"acme-speed", "slow">]
; CHECK: "llvm.intr.memcpy"{{.*}}keywords = #md.node<"tail", "calls">
; CHECK: llvm.call @outside() ["deopt"(%{{.*}}, %{{.*}} : i32, !llvm.ptr), "acme"()]
define void @calls(ptr %0, float %1) personality ptr @personality {
  %3 = alloca swifterror ptr, align 8
  call void @start() #2
  notail call preserve_nonecc void @frugal()
  call cc1000 void @odd()
  %4 = call swiftcc noext i8 @swift(ptr swiftself %0, ptr swifterror %3, ptr swiftasync %0)
  tail call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 4 %0, ptr align 2 @far, i64 4, i1 false) #3
  %5 = tail call nnan nofpclass(nan) float @llvm.sqrt.f32(float noundef %1)
  %6 = tail call noundef i32 @llvm.x86.sse.cvtss2si(<4 x float> zeroinitializer) #3
  %7 = tail call nnan float asm sideeffect inteldialect "", "=x,*m"(ptr nonnull elementtype(i32) %0) #4
  call void asm alignstack unwind "nop", ""()
  call void @outside() [ "deopt"(i32 1, ptr %0), "acme"() ]
  call void %0() [ "kcfi"(i32 7) ]
  invoke fastcc void %0(ptr captures(ret: address) %0) #4 [ "deopt"(float %5) ]
          to label %8 unwind label %9

8:
  ret void

9:
  %10 = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %10
}

attributes #0 = { "bss-section"="zeros" }
attributes #1 = { nounwind memory(read, argmem: readwrite) uwtable(sync) vscale_range(1,4) "frame-pointer"="all" "no-infs-fp-math"="true" "target-cpu"="znver3" "target-features"="+avx2,-sse4a" "tune-cpu"="generic" }
attributes #2 = { cold nofree nounwind allockind("alloc,zeroed") "acme-speed"="slow" }
attributes #3 = { nomerge }
attributes #4 = { noinline nounwind memory(argmem: read) }

; REQUIRES: has-ifunc-op
