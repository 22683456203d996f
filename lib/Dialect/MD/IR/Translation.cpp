//===- Translation.cpp - Telling the keeper of a translation --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Translation.h"

#include <atomic>

using namespace mlir;

static std::atomic<void (*)(Operation *)> translationListener;

void md::detail::announceTranslation(Operation *module) {
  if (auto *listener = translationListener.load())
    listener(module);
}

void md::detail::listenForTranslations(void (*listener)(Operation *)) {
  translationListener = listener;
}
