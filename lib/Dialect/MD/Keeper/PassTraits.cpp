//===- PassTraits.cpp - Traits by the name of a pass ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/Keeper/PassTraits.h"

#include "md/Dialect/MD/Registration.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringMap.h"

#include <mutex>

using namespace mlir;
using namespace mlir::md;

namespace {
class TraitsByName {
public:
  static TraitsByName &get() {
    static TraitsByName table;
    return table;
  }

  void set(StringRef pass, PassTraits value) {
    std::scoped_lock lock(mutex);
    traits[pass] = value;
  }

  std::optional<PassTraits> lookup(StringRef pass) {
    std::scoped_lock lock(mutex);
    auto found = traits.find(pass);
    return found == traits.end() ? std::nullopt : std::optional(found->second);
  }

private:
  std::mutex mutex;
  llvm::StringMap<PassTraits> traits;
};
} // namespace

void md::setPassTraits(StringRef pass, PassTraits traits) {
  TraitsByName::get().set(pass, traits);
}

PassTraits md::getPassTraits(StringRef pass) {
  if (std::optional<PassTraits> traits = TraitsByName::get().lookup(pass))
    return *traits;
  PassTraitsRegistry upstream;
  addUpstreamPassTraits(upstream);
  for (auto [argument, traits] : upstream.list()) {
    if (argument != pass)
      continue;
    // The caller may read or lower `keeps`, and give the rest to its own pass.
    Preserved preserved = traits.getPreserved();
    traits.preserves = Preserved::None;
    traits.mergesEqualOps = traits.ignoresMetadata = false;
    traits.keepsGuards = traits.keepsDimensions = false;
    if (covers(preserved, Preserved::Values))
      traits.keeps =
          preserved == Preserved::All ? FactsKept::All : FactsKept::Values;
    return traits;
  }
  return {};
}

PassTraits md::getPassTraits(Pass &pass, MLIRContext *context) {
  StringRef argument = pass.getArgument();
  if (std::optional<PassTraits> traits = TraitsByName::get().lookup(
          argument.empty() ? pass.getName() : argument))
    return *traits;
  return PassTraitsRegistry::get(context).lookup(pass).value_or(PassTraits());
}
