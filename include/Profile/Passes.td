//===- Passes.td - Profile-guided passes ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_PROFILE_PASSES_TD
#define MD_PROFILE_PASSES_TD

include "mlir/Pass/PassBase.td"

class MD_ProfilePass<string argument> : Pass<argument, "::mlir::ModuleOp">;

def Instrument : MD_ProfilePass<"md-instrument"> {
  let summary = "Count what the program does, for LLVM's profile runtime";
  let description = [{
    Counts function entries, calls, the arms of branches and the trips of loops,
    and records the commonest indirect-call targets, dynamic dimensions, loop
    bounds, allocation sizes and copy sizes. Link the result with
    `clang -fprofile-instr-generate`, and merge what it writes with
    `llvm-profdata`.

    Run it before any scheduling, on the same IR that `--md-apply-profile` will
    see.
  }];
  let options = [
    Option<"atomic", "atomic", "bool", "false",
           "Update counters atomically, for threaded programs">,
    Option<"jit", "jit", "bool", "false",
           "Need no runtime; the host reads the counts with writeJITProfile">
  ];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::cf::ControlFlowDialect", "::mlir::md::MDDialect",
    "::mlir::memref::MemRefDialect", "::mlir::tensor::TensorDialect"
  ];
}

def InstrumentHeap : MD_ProfilePass<"md-instrument-heap"> {
  let summary = "Prepare for LLVM's heap profiler";
  let description = [{
    The heap profiler knows a frame by its line and column. This gives each call
    and allocation a location that identifies it, whatever the source's layout,
    and keeps frame pointers. After lowering, run
    `--ensure-debug-info-scope-on-llvm-func=emission-kind=Full`, and compile with
    `clang -fmemory-profile`.
  }];
  let dependentDialects = ["::mlir::md::MDDialect"];
}

def ApplyProfile : MD_ProfilePass<"md-apply-profile"> {
  let summary = "Write the counts or heap contexts of a profile into md.prof";
  let description = [{
    Sets entry counts, weights, value profiles, sizes, estimated trip counts and
    the module's profile summary; from a heap profile, heap contexts and call
    stacks. Other tags stay. A function that has changed since it was profiled
    gets a warning and nothing else.
  }];
  let options = [
    Option<"file", "file", "std::string", "", "The output of llvm-profdata merge">
  ];
  let dependentDialects = ["::mlir::md::MDDialect"];
}

def Specialize : MD_ProfilePass<"md-specialize"> {
  let summary = "Version hot loop nests on their dominant sizes";
  let description = [{
    Copies a hot nest, makes its dominant sizes constant in the copy, and picks
    between the two at run time. Hotter nests go first. A remark tells each
    decision. All `sizes` entries are consumed.
  }];
  let options = [
    Option<"minShare", "min-share", "unsigned", "70",
           "The percentage of samples that makes a size dominant">,
    Option<"maxGrowth", "max-growth", "unsigned", "500",
           "How many ops the copies may add to a function">,
    Option<"smallSize", "small-size", "unsigned", "64",
           "If a nest has sizes up to this, its larger ones stay dynamic">
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::md::MDDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect"
  ];
}

def PromoteCalls : MD_ProfilePass<"md-promote-calls"> {
  let summary = "Turn dominant indirect calls into guarded direct calls";
  let description = [{
    Compares the callee of a `func.call_indirect` or an indirect `llvm.call`
    with its commonest targets, and calls those directly, where an inliner sees
    them. A remark tells each decision.
  }];
  let options = [
    Option<"minShare", "min-share", "unsigned", "30",
           "The percentage of the remaining calls that a target needs">,
    Option<"maxTargets", "max-targets", "unsigned", "3",
           "How many targets of one call may be promoted">
  ];
  let dependentDialects = ["::mlir::md::MDDialect", "::mlir::scf::SCFDialect"];
}

def UseOperatorNew : MD_ProfilePass<"md-use-operator-new"> {
  let summary = "Allocate with operator new, which LLVM can hint as hot or cold";
  let description = [{
    Runs on the LLVM dialect, and turns each `malloc` and `free` into
    `operator new` and `operator delete`. Buffers that other code frees, or
    hands over to be freed, must use those too. A module that uses another part
    of C's allocator is refused.
  }];
  let dependentDialects = ["::mlir::md::MDDialect"];
}

def ProfileReport : MD_ProfilePass<"md-profile-report"> {
  let summary = "Print the hottest functions and loops";
  let description = [{
    Lists them with their counts and source lines, from the `md.prof` entries
    in the module.
  }];
  let options = [
    Option<"top", "top", "unsigned", "10", "The most rows in each table">,
    Option<"output", "output", "std::string", [{"-"}], "The file to write">
  ];
  let dependentDialects = ["::mlir::md::MDDialect"];
}

def ProfileGraph : MD_ProfilePass<"md-profile-graph"> {
  let summary = "Write a function's control flow for Graphviz";
  let description = [{
    Draws structured and unstructured control flow alike, with counts on the
    edges and the hot paths in red.
  }];
  let options = [
    Option<"function", "function", "std::string", "",
           "The function to draw; by default the hottest">,
    Option<"output", "output", "std::string", [{"-"}], "The file to write">
  ];
  let dependentDialects = ["::mlir::md::MDDialect"];
}

#endif // MD_PROFILE_PASSES_TD
