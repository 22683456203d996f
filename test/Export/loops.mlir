// RUN: md-translate --mlir-to-llvmir --md-strict %s | FileCheck %s

#group = #llvm.access_group<id = distinct[0]<>>
#other = #llvm.access_group<id = distinct[1]<>>

// Equal bags are one loop ID, whatever their order, so the latches agree.
// CHECK-LABEL: @latches
llvm.func @latches(%c: i1) {
  llvm.br ^head
^head:
  // CHECK: br i1 {{.*}} !llvm.loop ![[ID:[0-9]+]]
  llvm.cond_br %c, ^head, ^second {md.loop = #md.loop<unroll.count = 4, licm.disable, "acme.tile" = [32, 8 : i64]>}
^second:
  // CHECK: br label {{.*}} !llvm.loop ![[ID]]
  llvm.br ^head {md.loop = #md.loop<"acme.tile" = [32, 8 : i64], licm.disable, unroll.count = 4>}
}

// CHECK-LABEL: @followup
llvm.func @followup() {
  llvm.br ^head
^head:
  // CHECK: !llvm.loop ![[OUTER:[0-9]+]]
  llvm.br ^head {md.loop = #md.loop<vectorize.followup_all = <unroll.count = 4, isvectorized>>}
}

// A group is one node, whether md's attributes or upstream's name it.
// CHECK-LABEL: @groups
llvm.func @groups(%p: !llvm.ptr) {
  llvm.br ^head
^head:
  // CHECK: load {{.*}} !llvm.access.group ![[GROUP:[0-9]+]]
  %v = llvm.load %p {access_groups = [#group]} : !llvm.ptr -> i8
  // CHECK: store {{.*}} !llvm.access.group ![[GROUP]]
  llvm.store %v, %p {md.attach = #md.attach<access_groups = [#group]>} : i8, !llvm.ptr
  // CHECK: store {{.*}} !llvm.access.group ![[BOTH:[0-9]+]]
  llvm.store %v, %p {access_groups = [#group], md.attach = #md.attach<access_groups = [#other]>} : i8, !llvm.ptr
  // CHECK: !llvm.loop ![[PARALLEL:[0-9]+]]
  llvm.br ^head {md.loop = #md.loop<parallel_accesses = [#group]>}
}

// CHECK-DAG: ![[ID]] = distinct !{![[ID]], ![[TILE:[0-9]+]], ![[LICM:[0-9]+]], ![[COUNT:[0-9]+]]}
// CHECK-DAG: ![[TILE]] = !{!"acme.tile", i32 32, i64 8}
// CHECK-DAG: ![[LICM]] = !{!"llvm.licm.disable"}
// CHECK-DAG: ![[COUNT]] = !{!"llvm.loop.unroll.count", i32 4}
// CHECK-DAG: ![[OUTER]] = distinct !{![[OUTER]], ![[FLAT:[0-9]+]]}
// CHECK-DAG: ![[FLAT]] = !{!"llvm.loop.vectorize.followup_all", ![[#]], ![[COUNT]]}
// CHECK-DAG: ![[GROUP]] = distinct !{}
// CHECK-DAG: ![[BOTH]] = !{![[GROUP]], ![[#]]}
// CHECK-DAG: ![[PARALLEL]] = distinct !{![[PARALLEL]], ![[ACCESSES:[0-9]+]]}
// CHECK-DAG: ![[ACCESSES]] = !{!"llvm.loop.parallel_accesses", ![[GROUP]]}
