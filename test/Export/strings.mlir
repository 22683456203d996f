// Users' strings stay text: LLVM reads them back, and so does import.
// RUN: md-translate --mlir-to-llvmir %s | llvm-as | llvm-dis -o %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: md-translate --import-llvm %t.ll | FileCheck %s --check-prefix=BACK

// CHECK: ret void, !md.mark !{{[0-9]+}}, !a\20\21b\22\0A ![[NOTE:[0-9]+]]
// CHECK-DAG: ![[NOTE]] = !{!"\22}, !0 \\ \00\0A\C3\A9"}
// CHECK-DAG: !{!"x!y\22", !"; z"}
// CHECK-DAG: !\30\20list = !{
// BACK-DAG: "0 list" = #md.node<>
// BACK-DAG: "a !b\22\0A" = #md.node<"\22}, !0 \\ \00\0A\C3\A9">
// BACK-DAG: #md.mark<"x!y\22" = "; z">
module attributes {md.attach = #md.attach<"0 list">} {
  llvm.func @f() {
    llvm.return {md.attach = #md.attach<"a !b\"\n" = #md.node<"\"}, !0 \\ \00\né">>,
                 md.mark = #md.mark<"x!y\"" = "; z">}
  }
}
