//===- Explainer.h - A verdict for each hint of a module ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_EXPLAIN_EXPLAINER_H
#define MD_LIB_CODEGEN_EXPLAIN_EXPLAINER_H

#include "LoopObserver.h"
#include "md/Dialect/MD/IR/MDAttrs.h"
#include "mlir/IR/BuiltinOps.h"

#include <map>
#include <set>

namespace mlir::md::detail {

/// Follows the hints of a module from before lowering to the end of LLVM.
class Explainer {
public:
  /// Notes the hints of `module`, and what `lower` says of any that it loses.
  LogicalResult watchLowering(ModuleOp module,
                              function_ref<LogicalResult()> lower);

  /// Exports the module with `translate`, and tags its loops for the observer.
  std::unique_ptr<llvm::Module>
  watchTranslation(ModuleOp module,
                   function_ref<std::unique_ptr<llvm::Module>()> translate);

  LoopObserver &getObserver() { return observer; }

  std::vector<Verdict> getVerdicts(const llvm::Triple &triple,
                                   unsigned optLevel) const;

private:
  /// A hint's place in the source, its key, and its function.
  using Identity =
      std::tuple<std::string, unsigned, unsigned, std::string, std::string>;
  static Identity identify(const Verdict &verdict);
  /// The same for a hint in any function.
  static Identity identifyAnywhere(Verdict verdict);

  /// What lowering said of a hint, or null.
  const std::string *findFate(const Verdict &verdict) const;
  void addUnjudgedRequests(std::vector<Verdict> &verdicts) const;
  void addRequests(const Verdict &origin, LoopAttr bag);
  void addLoopVerdicts(const LoopRecord &loop, const llvm::Triple &triple,
                       unsigned optLevel, std::vector<Verdict> &verdicts) const;

  /// The hints as they were written, with the verdict for one that never
  /// reaches LLVM.
  std::vector<Verdict> requests;
  /// What lowering said of a hint.
  std::map<Identity, std::string> fates;
  /// The identity that a claim would have on each loop of the source, and those
  /// that several loops share.
  std::set<Identity> loopPlaces, sharedClaims;
  /// A loop's latch may have the location of its body's terminator.
  DenseMap<Location, Location> loopOfTerminator;
  LoopObserver observer;
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_EXPLAIN_EXPLAINER_H
