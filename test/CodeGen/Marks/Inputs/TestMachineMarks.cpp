//===- TestMachineMarks.cpp - Exercises the API ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/CodeGen/Marks/MachineMarks.h"
#include "md/Support/Capabilities.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

#include MD_PASS_PLUGIN_HEADER

using namespace llvm;
namespace md = mlir::md;

/// Does to each unit what its marks say, and prints them.
template <typename Unit>
static void obey(StringRef name, Unit &unit) {
  md::MarkSet marks = md::getMarks(unit);
  if (marks.empty())
    return;
  if (marks.contains("add"))
    md::addMarks(unit, {{"added", int64_t(1) << 40}, {"added", "text"}});
  if (const md::Mark *scrub = marks.lookup("scrub"))
    md::scrubMarks(unit, std::get<std::string>(scrub->value));
  errs() << name << ": " << marks << " -> " << md::getMarks(unit) << ".\n";
}

namespace {
struct TestMachineMarks : MachineFunctionPass {
  TestMachineMarks() : MachineFunctionPass(id) {}
  StringRef getPassName() const override { return "Test the marks API"; }

  bool runOnMachineFunction(MachineFunction &function) override {
    obey("function", function);
    for (MachineBasicBlock &block : function) {
      obey("block", block);
      if (md::getMarks(block).contains("share"))
        md::mergeMarks(function.front(), block);
      MachineInstr *previous = nullptr;
      for (MachineInstr &instruction : make_early_inc_range(block)) {
        if (!instruction.mayLoadOrStore())
          continue;
        obey("instruction", instruction);
        md::MarkSet marks = md::getMarks(instruction);
        if (marks.contains("merge"))
          md::mergeMarks(*previous, instruction);
        if (marks.contains("erase"))
          instruction.eraseFromParent();
        else
          previous = &instruction;
      }
    }
    return true;
  }

  static inline char id = 0;
};
} // namespace

static const RegisterTargetPassConfigCallback registration(
    [](TargetMachine &, PassManagerBase &, TargetPassConfig *config) {
      md::addBackEndPass(*config, md::BackEndStage::AfterSelection,
                         new TestMachineMarks());
    });

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "TestMachineMarks", "1",
          [](PassBuilder &) {}};
}
