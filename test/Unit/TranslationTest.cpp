//===- TranslationTest.cpp - Passes that translate to LLVM IR -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Keeper/Keeper.h"
#include "md/Target/LLVMIR/Export.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::md;

namespace {

constexpr StringLiteral kSource = R"(
  module @device {
    llvm.func @f(%p: !llvm.ptr) -> i32 {
      %x = llvm.load %p {md.attach = #md.attach<"range" = #md.node<0, 9>>,
                         md.mark = #md.mark<"acme.hot">} : !llvm.ptr -> i32
      llvm.return %x : i32
    }
  }
  module @host {})";

/// Knows nothing of md.
struct Serialize : PassWrapper<Serialize, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Serialize)
  explicit Serialize(std::function<void(ModuleOp)> body)
      : body(std::move(body)) {}
  void runOnOperation() override {
    body(getOperation().lookupSymbol<ModuleOp>("device"));
  }
  std::function<void(ModuleOp)> body;
};

class TranslationTest : public testing::Test {
protected:
  TranslationTest() {
    DialectRegistry registry;
    registerMDDialectTranslation(registry);
    registerBuiltinDialectTranslation(registry);
    registerLLVMDialectTranslation(registry);
    context.appendDialectRegistry(registry);
    AuditOptions::get(&context).listener = [this](const AuditEvent &event) {
      ++fates[event.fate];
    };
    context.getDiagEngine().registerHandler([](Diagnostic &) {});
    module = parseSourceString<ModuleOp>(kSource, &context);
  }

  void translate(ModuleOp device) {
    llvm::LLVMContext llvmContext;
    llvm::raw_string_ostream(ir)
        << *translateModuleToLLVMIR(device, llvmContext);
  }

  void run(std::optional<PassTraits> traits,
           std::function<void(ModuleOp)> body) {
    auto pass = std::make_unique<Serialize>(std::move(body));
    if (traits)
      PassTraitsRegistry::get(&context).add(*pass, *traits);
    PassManager passes(&context);
    installKeeper(passes);
    passes.addPass(std::move(pass));
    ASSERT_TRUE(succeeded(passes.run(*module)));
  }

  std::string print() {
    std::string text;
    llvm::raw_string_ostream(text) << *module;
    return text;
  }

  bool irHas(StringRef text) const { return StringRef(ir).contains(text); }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
  std::string ir;
  std::map<Fate, unsigned> fates;
};

TEST_F(TranslationTest, SeesEveryItemAndLeavesThem) {
  std::string before = print();
  run(PassTraits::lowering(), [&](ModuleOp device) { translate(device); });
  EXPECT_TRUE(irHas("!range") && irHas("acme.hot"));
  EXPECT_TRUE(fates.empty());
  EXPECT_EQ(print(), before);
}

TEST_F(TranslationTest, ConsumesWhatItRemoves) {
  run(PassTraits::lowering(), [&](ModuleOp device) {
    translate(device);
    device.erase();
  });
  EXPECT_TRUE(irHas("!range") && irHas("acme.hot"));
  EXPECT_EQ(fates, (std::map<Fate, unsigned>{{Fate::Consumed, 2}}));
}

TEST_F(TranslationTest, WithoutTraitsLosesOnlyFacts) {
  run(std::nullopt, [&](ModuleOp device) { translate(device); });
  EXPECT_TRUE(!irHas("!range") && irHas("acme.hot"));
  EXPECT_EQ(fates, (std::map<Fate, unsigned>{{Fate::Dropped, 1}}));
}

TEST_F(TranslationTest, OfACopyIsReported) {
  run(PassTraits::lowering(), [&](ModuleOp device) {
    translate(*OwningOpRef<ModuleOp>(device.clone()));
  });
  EXPECT_FALSE(irHas("acme.hot"));
  EXPECT_EQ(fates, (std::map<Fate, unsigned>{{Fate::Dropped, 2}}));
}

} // namespace
