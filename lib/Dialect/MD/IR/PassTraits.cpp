//===- PassTraits.cpp - What the keeper may assume of a pass --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/PassTraits.h"

#include "DialectState.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::md;

Preserved PassTraits::getPreserved() const {
  if (keeps == FactsKept::None)
    return preserves;
  return keeps == FactsKept::All ? Preserved::All
                                 : preserves | Preserved::Values;
}

PassTraitsRegistry &PassTraitsRegistry::get(MLIRContext *context) {
  return detail::DialectState::get(context).passTraits;
}

void PassTraitsRegistry::add(Pass &pass, Callback callback) {
  Entry entry = {pass.getArgument().str(), callback(pass), std::move(callback)};
  llvm::sys::SmartScopedWriter<true> lock(mutex);
  entries[pass.getTypeID()] = std::move(entry);
}

void PassTraitsRegistry::add(Pass &pass, PassTraits traits) {
  add(pass, [traits](Pass &) { return traits; });
}

void PassTraitsRegistry::addMissing(const PassTraitsRegistry &other) {
  llvm::sys::SmartScopedReader<true> reading(other.mutex);
  llvm::sys::SmartScopedWriter<true> writing(mutex);
  for (const auto &[id, entry] : other.entries)
    entries.try_emplace(id, entry);
  for (const auto &step : other.steps)
    steps.try_emplace(step.getKey(), step.getValue());
}

void PassTraitsRegistry::addStep(StringRef op, Step step) {
  llvm::sys::SmartScopedWriter<true> lock(mutex);
  steps[op] = step;
}

std::optional<PassTraitsRegistry::Step>
PassTraitsRegistry::lookupStep(StringRef op) const {
  llvm::sys::SmartScopedReader<true> lock(mutex);
  auto found = steps.find(op);
  return found == steps.end() ? std::nullopt : std::optional(found->second);
}

std::optional<PassTraits> PassTraitsRegistry::lookup(Pass &pass) const {
  llvm::sys::SmartScopedReader<true> lock(mutex);
  const auto *found = entries.find(pass.getTypeID());
  if (found == entries.end())
    return std::nullopt;
  return found->second.callback(pass);
}

SmallVector<std::pair<std::string, PassTraits>, 0>
PassTraitsRegistry::list() const {
  llvm::sys::SmartScopedReader<true> lock(mutex);
  auto all = llvm::map_to_vector<0>(entries, [](const auto &entry) {
    return std::pair(entry.second.argument, entry.second.defaults);
  });
  for (const auto &step : steps)
    all.emplace_back(step.getKey(), step.getValue().traits);
  return all;
}

// A pass's options are private, and it shows them only as `name{a=1 b=2}`.
std::string md::getPassOption(Pass &pass, StringRef name) {
  std::string text;
  llvm::raw_string_ostream os(text);
  pass.printAsTextualPipeline(os);
  StringRef options = StringRef(text).split('{').second.rsplit('}').first;
  for (StringRef option : llvm::split(options, ' '))
    if (auto [key, value] = option.split('='); key == name)
      return value.str();
  return {};
}
