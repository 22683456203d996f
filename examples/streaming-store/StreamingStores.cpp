//===- StreamingStores.cpp - A mark picks the instruction -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A back-end pass for x86-64: a store with the mark "acme.stream" bypasses the
// cache. See docs/marks.md.

#include "md/CodeGen/Marks/MachineMarks.h"
#include "md/Support/Capabilities.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

#include MD_PASS_PLUGIN_HEADER

using namespace llvm;
namespace md = mlir::md;

/// The streaming form of a store, which takes the same operands; empty if there
/// is none. Opcodes go by name, since LLVM installs no header with them.
static StringRef getStreamingForm(StringRef store) {
  return StringSwitch<StringRef>(store)
      .Case("MOV32mr", "MOVNTImr")
      .Case("MOV64mr", "MOVNTI_64mr")
      .Default("");
}

namespace {
class StreamingStores : public MachineFunctionPass {
public:
  StreamingStores() : MachineFunctionPass(id) {}

  StringRef getPassName() const override { return "Stream marked stores"; }

  bool runOnMachineFunction(MachineFunction &function) override {
    const TargetInstrInfo &info = *function.getSubtarget().getInstrInfo();
    if (opcodes.empty())
      for (unsigned opcode = 0; opcode < info.getNumOpcodes(); ++opcode)
        opcodes[info.getName(opcode)] = opcode;

    bool changed = false;
    for (MachineBasicBlock &block : function)
      for (MachineInstr &store : block) {
        if (!store.mayStore() || !md::getMarks(store).contains("acme.stream"))
          continue;
        StringRef form = getStreamingForm(info.getName(store.getOpcode()));
        if (form.empty() || store.hasOrderedMemoryRef()) {
          function.getFunction().getContext().diagnose(DiagnosticInfoGeneric(
              "a marked " + info.getName(store.getOpcode()) + " in @" +
                  function.getName() + " cannot stream",
              DS_Warning));
          continue;
        }
        store.setDesc(info.get(opcodes.at(form)));
        md::addMarks(store, {{"acme.streamed"}});
        changed = true;
      }
    return changed;
  }

private:
  static inline char id = 0;
  StringMap<unsigned> opcodes;
};
} // namespace

static const RegisterTargetPassConfigCallback registration(
    [](TargetMachine &target, PassManagerBase &, TargetPassConfig *config) {
      if (target.getTargetTriple().getArch() == Triple::x86_64)
        md::addBackEndPass(*config, md::BackEndStage::AfterRegisterAllocation,
                           new StreamingStores());
    });

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "StreamingStores", "1",
          [](PassBuilder &) {}};
}
