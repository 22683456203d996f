// RUN: md-profile report %s | FileCheck %s --check-prefix=REPORT
// RUN: md-opt %s --md-profile-report -o /dev/null | FileCheck %s --check-prefix=REPORT
// RUN: md-profile report --top=1 %s | FileCheck %s --check-prefix=TOP
// RUN: md-profile graph %s | FileCheck %s --check-prefix=GRAPH
// RUN: md-opt %s --md-profile-graph="function=blocks output=%t.dot" -o /dev/null
// RUN: FileCheck %s --check-prefix=BLOCKS < %t.dot
// RUN: %if graphviz %{ md-profile graph %s | dot -Tsvg | FileCheck %s --check-prefix=SVG %}

// RUN: not md-profile graph --function=absent %s 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: not md-profile graph --function=bare %s 2>&1 | FileCheck %s --check-prefix=BARE
// RUN: %if has-unsigned-loops %{ not md-profile report %S/counts.mlir 2>&1 | FileCheck %s --check-prefix=UNAPPLIED %}
// RUN: not md-profile report %s -o %t.dot/file 2>&1 | FileCheck %s --check-prefix=UNWRITABLE
// ABSENT: error: the module defines no function @absent
// BARE: error: @bare has no counts; apply a profile first
// UNAPPLIED: error: no function has counts; apply a profile first
// UNWRITABLE: md-profile: error: cannot write '{{.*}}dot/file'

// REPORT:      ops run      entries  function
// REPORT-NEXT:    3020           10  @é"\N&lt;\0A\00 at {{.*}}views.mlir:[[#HOT:]]
// REPORT-NEXT:      54            2  @blocks at
// REPORT:   iterations      entries      trips  loop
// REPORT-NEXT:    1000           10      100.0  affine.for in @é{{.*}}views.mlir:[[#HOT+1]]
// REPORT-NEXT:      50            2       25.0  blocks in @blocks
// TOP-COUNT-2: and 1 more

// GRAPH: label="@é\"\\N&amp;lt;\\0A\\00";
// GRAPH-DAG: [label="else: 0", color="#b0b0b0", penwidth=1.0, style=dashed];
// GRAPH-DAG: [label="then: 1000", color="#b70d28", penwidth=4.0];
// GRAPH-DAG: [label="iterate: 1000", color="#b70d28"
// GRAPH-DAG: [label="exit: 10", color="#{{[0-9a-f]+}}", penwidth=2.0];
// SVG: >@é&quot;\N&amp;lt;\0A\00</text>
func.func @"é\"\\N&lt;\0A\00"(%c: i1) attributes {md.prof = #md.prof<entry_count = 10>} {
  affine.for %i = 0 to 100 {
    scf.if %c {
    } {md.prof = #md.prof<branch_weights = [1000, 0]>}
  } {md.prof = #md.prof<branch_weights = [1000, 10]>}
  return
}

// BLOCKS: n1 [label="count 50\l
// BLOCKS: n0 -> n1 [label="2"
// BLOCKS: n1 -> n1 [label="then: 48"
// BLOCKS: n1 -> n2 [label="else: 2"
func.func @blocks(%c: i1) attributes {md.prof = #md.prof<entry_count = 2>} {
  cf.br ^loop
^loop:
  cf.cond_br %c, ^loop, ^exit {md.prof = #md.prof<branch_weights = [48, 2]>}
^exit:
  return
}

func.func @bare() {
  return
}
