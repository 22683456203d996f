// DEFINE: %{passes} = --pass-pipeline='builtin.module(func.func(canonicalize,lower-affine,buffer-loop-hoisting))'
// RUN: md-opt %s %{passes} -o /dev/null 2>&1 | FileCheck %s --check-prefix=PLAIN --implicit-check-not=warning: --implicit-check-not=remark:
// RUN: md-opt %s %{passes} -o /dev/null --md-audit 2>%t.threaded && FileCheck %s < %t.threaded
// RUN: md-opt %s %{passes} -o /dev/null --md-audit --mlir-disable-threading 2>&1 | diff - %t.threaded
// RUN: not md-opt %s %{passes} --md-strict 2>&1 | FileCheck %s --check-prefix=STRICT --implicit-check-not=module
// RUN: %if has-remark-engine %{ md-opt %s %{passes} -o /dev/null --remarks-filter=md-audit --remark-format=yaml --remarks-output-file=%t.yaml %}
// RUN: %if has-remark-engine %{ FileCheck %s --check-prefix=YAML < %t.yaml %}

// PLAIN: warning: dropped md.loop parallel in 'buffer-loop-hoisting': the pass is not known to keep this fact true (and 3 more of this kind; --md-audit lists them)
// STRICT: error: dropped md.loop parallel
// YAML: --- !Missed
// YAML-NEXT: Pass: 'md-audit:buffer-loop-hoisting'
// YAML-NEXT: Name: dropped
// YAML: Item: md.loop parallel

#parallel = #md.loop<parallel>
func.func private @work()

func.func @f(%n: index, %x: i32) {
  // CHECK: audit.mlir:[[@LINE+1]]:11: remark: erased md.mark "acme.id" in 'canonicalize': 'arith.muli' is gone
  %dead = arith.muli %x, %x {md.mark = #md.mark<"acme.id">} : i32
  // CHECK: audit.mlir:[[@LINE+2]]:3: remark: moved md.loop parallel in 'lower-affine': it is now on 'scf.for'
  // CHECK-COUNT-4: warning: dropped md.loop parallel
  affine.for %i = 0 to %n { func.call @work() : () -> () } {md.loop = #parallel}
  affine.for %i = 0 to %n { func.call @work() : () -> () } {md.loop = #parallel}
  return
}

func.func @g(%n: index) {
  affine.for %i = 0 to %n { func.call @work() : () -> () } {md.loop = #parallel}
  affine.for %i = 0 to %n { func.call @work() : () -> () } {md.loop = #parallel}
  return
}
