//===- MetadataImporter.h - Metadata around upstream's import -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_METADATAIMPORTER_H
#define MD_LIB_TARGET_LLVMIR_METADATAIMPORTER_H

#include "Residue.h"
#include "StandIns.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Kind.h"

namespace llvm {
class BasicBlock;
class CallBase;
class GlobalValue;
class Instruction;
class Module;
} // namespace llvm

namespace mlir::md::detail {

/// Takes the metadata off an LLVM module before upstream imports it, and puts
/// it on the ops afterwards.
///
/// Upstream tells which op an instruction became only while it works on the
/// function, and only through its hook for attachments. So a marker attachment
/// goes on the terminator of each block of interest, and on a declaration that
/// comes before all functions.
class MetadataImporter {
public:
  /// The kind of that attachment.
  static constexpr StringLiteral kMarkerKind = "md.import_marker";

  MetadataImporter(MLIRContext *context, const Residue &residue, Losses &losses)
      : context(context), residue(residue), losses(losses), native(context),
        nodes(context, native), log(context) {}

  /// `hasOp` says whether upstream will give an intrinsic an op of its own.
  void detach(llvm::Module &module, function_ref<bool(unsigned)> hasOp);

  /// Called when upstream has made `op` from what has this marker.
  void onMarker(llvm::MDNode *marker, Operation *op,
                LLVM::ModuleImport &upstream);

  /// Called when upstream is done, and the LLVM module is gone.
  LogicalResult attach(ModuleOp module);

private:
  struct Attachment {
    unsigned kind;
    llvm::MDNode *node;
  };
  /// An instruction that has something to carry.
  struct Site {
    llvm::Instruction *instruction;
    const char *opcode;
    SmallVector<Attachment, 2> attachments;
    ArrayRef<NamedAttribute> residue;
    /// Whether it is a call that is given pointers.
    bool takesPointers = false;
    std::unique_ptr<CallStandIns::Call> call;
    /// What the instruction became: an op, or a value for `md.phi` to take.
    Operation *op = nullptr;
    Value incoming;
  };
  struct BlockSites {
    llvm::BasicBlock *block;
    StringAttr function;
    std::vector<Site> sites;
    bool wasImported = false;
  };
  struct SymbolSite {
    StringAttr name;
    SmallVector<Attachment, 2> attachments;
    ArrayRef<NamedAttribute> residue;
    /// A function's `prefix` and `prologue`.
    SmallVector<std::pair<StringRef, llvm::Metadata *>, 0> data;
    /// The debug info of a variable, whose linkage name upstream gets wrong.
    SmallVector<llvm::MDNode *, 0> variables;
  };
  using NodeLists = llvm::MapVector<StringAttr, SmallVector<llvm::MDNode *, 1>>;

  void detachFromModule(llvm::Module &module);
  void detachFromSymbol(llvm::GlobalValue &symbol);
  void detachFromBlock(llvm::BasicBlock &block,
                       function_ref<bool(unsigned)> hasOp);
  void findOps(BlockSites &block, Block *ops, LLVM::ModuleImport &upstream);
  void declareIntrinsic(llvm::Function *function, LLVM::ModuleImport &upstream);

  LogicalResult attachToSite(Site &site, const BlockSites &block,
                             const KindTable &kinds);
  void attachToSymbol(const SymbolSite &site, Operation *op,
                      const KindTable &kinds);
  void attachLists(Operation *op, const NodeLists &lists, const Twine &place,
                   const KindTable &kinds);
  void report(Fate fate, Operation *op, StringAttr kind, const Twine &place,
              StringRef reason);

  MLIRContext *context;
  const Residue &residue;
  Losses &losses;
  NativeForms native;
  NodeImporter nodes;
  CallStandIns standIns;
  AuditLog log;

  Location fileLoc = UnknownLoc::get(context);
  unsigned markerKind = 0;
  SmallVector<StringAttr> kindNames;
  StringAttr sourceFile;
  NodeLists namedLists;
  std::vector<SymbolSite> symbolSites;
  std::vector<BlockSites> blocks;
  /// Intrinsics that have attachments, and the types of all that need a symbol.
  SmallVector<llvm::Function *> annotatedIntrinsics;
  SmallVector<std::pair<StringAttr, Type>> neededIntrinsics;
  Operation *firstDeclaration = nullptr;
};

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_METADATAIMPORTER_H
