// RUN: md-opt %s --split-input-file --verify-diagnostics

// expected-note @+2 {{first given here}}
// expected-error @+2 {{duplicate tag 'branch_weights'}}
#a = #md.prof<branch_weights = [1, 2],
              branch_weights = [3, 4]>
// -----
// expected-note @+2 {{first given here}}
// expected-error @+1 {{duplicate key 'unroll.count'}}
#a = #md.loop<unroll.count = 4, "llvm.loop.unroll.count" = 8>
// -----
// expected-note @+2 {{first given here}}
// expected-error @+1 {{duplicate key "x"}}
#a = #md.attach<"x", "x">
// -----
// expected-error @+1 {{unknown key 'unrol.count' in #md.loop; did you mean 'unroll.count'?}}
#a = #md.loop<unrol.count = 4>
// -----
// expected-error @+1 {{did you mean 'mustprogress'?}}
#a = #md.loop<llvm.loop.mustprogress>
// -----
// expected-error @+1 {{unknown key 'acme.tile' in #md.loop; write it in quotes}}
#a = #md.loop<acme.tile = 4>
// -----
// expected-error @+1 {{unknown tag 'branch_weight' in #md.prof; did you mean 'branch_weights'?}}
#a = #md.prof<branch_weight = [1]>
// -----
// expected-error @+1 {{a key cannot be empty}}
#a = #md.mark<"" = 1>
// -----
// expected-error @+1 {{'unroll.count' cannot be negative: it must be from 1 to 2147483647, but is -3}}
#a = #md.loop<unroll.count = -3>
// -----
// expected-error @+1 {{'unroll.count' is out of range: it must be from 1 to 2147483647, but is 0}}
#a = #md.loop<unroll.count = 0>
// -----
// expected-error @+1 {{but is 18446744073709551620}}
#a = #md.loop<vectorize.width = 18446744073709551620>
// -----
// expected-error @+1 {{'unroll.count' needs a count}}
#a = #md.loop<unroll.count>
// -----
// expected-error @+1 {{'unroll.count' takes a count, not "4"}}
#a = #md.loop<unroll.count = "4">
// -----
// expected-error @+1 {{'unroll.full' takes no value}}
#a = #md.loop<unroll.full = 4>
// -----
// expected-error @+1 {{'vectorize.enable' is true or false}}
#a = #md.loop<vectorize.enable = 4>
// -----
// expected-error @+1 {{'unroll.disable' contradicts 'unroll.count'}}
#a = #md.loop<unroll.count = 4, unroll.disable>
// -----
// expected-error @+1 {{'unroll.full' contradicts 'unroll.count'}}
#a = #md.loop<vectorize.followup_all = <unroll.count = 4, unroll.full>>
// -----
// expected-error @+1 {{'vectorize.enable' = false contradicts 'vectorize.width'}}
#a = #md.loop<vectorize.enable = false, vectorize.width = 8>
// -----
// expected-error @+1 {{'unroll.followup_all' cannot hold 'parallel'}}
#a = #md.loop<unroll.followup_all = <parallel>>
// -----
// expected-error @+1 {{'parallel_accesses' takes a list of #llvm.access_group}}
#a = #md.loop<parallel_accesses = [1]>
// -----
// expected-error @+1 {{5000000000 is out of range for i32; give it a type}}
#a = #md.loop<"acme.size" = 5000000000>
// -----
// expected-error @+1 {{a count cannot be negative, but is -1}}
#a = #md.prof<branch_weights = [-1, 2]>
// -----
// expected-error @+1 {{count 18446744073709551616 is out of range}}
#a = #md.prof<entry_count = 18446744073709551616>
// -----
// expected-error @+1 {{'branch_weights' needs at least one weight}}
#a = #md.prof<branch_weights = []>
// -----
// expected-error @+1 {{'unknown' contradicts 'branch_weights'}}
#a = #md.prof<branch_weights = [1], unknown>
// -----
// expected-error @+1 {{a heap context is "cold", "notcold" or "hot", not "warm"}}
#a = #md.prof<heap_contexts = [<"warm", [1]>]>
// -----
// expected-error @+1 {{"acme.note" takes a node}}
#a = #md.attach<"acme.note" = 3>
// -----
// expected-error @+1 {{'range' takes pairs of integers of one type}}
#a = #md.attach<"range" = #md.node<0, 5 : i64>>
// -----
// expected-error @+1 {{node has a constant of type 'index', which LLVM lacks}}
#a = #md.node<1 : index>
// -----
// expected-error @+1 {{has ref(1) in a node that no #md.graph lists}}
#a = #md.attach<"x" = #md.node<ref(1)>>
// -----
// expected-error @+1 {{node 0 has ref(2), but the graph has 1 nodes}}
#a = #md.graph<<ref(2)>>
// -----
// expected-error @+1 {{"acme.x" takes integers of up to 64 bits and strings}}
#a = #md.mark<"acme.x" = 1.5>
// -----
// expected-error @+1 {{kind "range" is already defined in C++}}
#a = #md.kind<attach "range", nature = hint>
// -----
// expected-error @+1 {{a fact cannot combine by 'either'}}
#a = #md.kind<attach "acme.x", nature = fact, combine = either>
// -----
// expected-error @+1 {{"load" is no op name, nor one of the roles}}
#a = #md.kind<attach "acme.x", nature = fact, on = ["load"]>
// -----
// expected-error @+1 {{'dim.64' is out of range: a bag addresses at most 64 dimensions, 'dim.0' to 'dim.63'}}
#a = #md.loop<dim.64 = <unroll.disable>>
// -----
// expected-error @+1 {{"id" takes integers of a signless type, such as i8 or i64, not of 'ui8'}}
#a = #md.mark<"id" = 200 : ui8>
// -----
// expected-error @+1 {{9223372036854775808 is out of range for a signed 64-bit integer}}
#a = #md.mark<"id" = 9223372036854775808>
