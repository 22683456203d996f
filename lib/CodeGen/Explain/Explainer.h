//===- Explainer.h - A verdict for each hint of a module ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_EXPLAIN_EXPLAINER_H
#define MD_LIB_CODEGEN_EXPLAIN_EXPLAINER_H

#include "Advice.h"
#include "LoopObserver.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/Transforms/OuterLoops.h"
#include "mlir/IR/BuiltinOps.h"

#include <map>
#include <mutex>
#include <set>

namespace mlir::md::detail {

/// Follows the hints of a module from before lowering to the end of LLVM.
class Explainer {
public:
  explicit Explainer(bool coversAllLoops) : coversAllLoops(coversAllLoops) {}

  /// Notes the hints of `module`, and what `lower` says of any that it loses.
  LogicalResult watchLowering(ModuleOp module,
                              function_ref<LogicalResult()> lower);

  /// Exports the module with `translate`, and tags its loops for the observer.
  std::unique_ptr<llvm::Module>
  watchTranslation(ModuleOp module,
                   function_ref<std::unique_ptr<llvm::Module>()> translate);

  /// Hears what `--md-vectorize-outer-loops` does during `watchLowering`.
  OuterLoopListener getOuterLoopListener();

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

  /// What lowering did with a hint.
  struct Outcome {
    bool isDone;
    std::string detail;
  };

  const Outcome *findFate(const Verdict &verdict) const;
  void noteLoop(Operation *op);
  void noteEvent(const AuditEvent &event);
  void noteWithheld(const Claim &claim);
  void addPlainLoops(const llvm::Triple &triple, unsigned optLevel,
                     std::vector<Verdict> &verdicts) const;
  void addAdvice(Verdict &verdict) const;
  bool isOwnHint(const LoopRecord &loop, const Verdict &verdict) const;
  void addUnjudgedRequests(std::vector<Verdict> &verdicts) const;
  void addRequests(const Verdict &origin, LoopAttr bag);
  void addLoopVerdicts(const LoopRecord &loop, const llvm::Triple &triple,
                       unsigned optLevel, std::vector<Verdict> &verdicts) const;

  /// The hints as they were written, with the verdict for one that never
  /// reaches LLVM.
  std::vector<Verdict> requests;
  std::set<Identity> requested;
  std::map<Identity, Outcome> fates;
  /// What the outer-loop pass did, and why it left other hints to LLVM.
  std::vector<Verdict> rewrites;
  std::map<Identity, std::string> obstacles;
  /// For each loop with hints, by the identity of its claim: the arguments that
  /// LLVM must take to overlap.
  std::map<Identity, SmallVector<Argument, 2>> overlaps;
  /// With `coversAllLoops`, a verdict for each loop of the source, in case LLVM
  /// never sees it.
  std::vector<Verdict> plainLoops;
  bool coversAllLoops;
  std::mutex mutex;
  /// The identity that a claim would have on each loop of the source, and those
  /// that several loops share.
  std::set<Identity> loopPlaces, sharedClaims;
  /// A loop's latch may have the location of its body's terminator.
  DenseMap<Location, Location> loopOfTerminator;
  LoopObserver observer;
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_EXPLAIN_EXPLAINER_H
