//===- CheckTest.cpp - A downstream kind's run-time check -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/CheckBuilder.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/MDDialect.h"
#include "md/InitAllMD.h"
#include "md/JIT/JIT.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/TargetSelect.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::md;

namespace {
/// The result is odd.
struct OddKind : Kind {
  OddKind() : Kind(Family::Attach, "acme.odd", Nature::Fact, "odd") {}

  bool buildCheck(CheckBuilder &check, Attribute) const override {
    Value subject = check.getSubject();
    check.require(LLVM::TruncOp::create(check, check.getLoc(),
                                        check.getI1Type(), subject),
                  subject);
    return true;
  }
};

TEST(CheckDeathTest, RunsTheCheckOfADownstreamKind) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  DialectRegistry registry;
  md::registerAllDialects(registry);
  registry.addExtension(+[](MLIRContext *, MDDialect *dialect) {
    dialect->getKinds().add<OddKind>();
  });
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  auto module =
      parseSourceString<ModuleOp>(R"(llvm.func @f(%p: !llvm.ptr) -> i32 {
      %x = llvm.load %p {md.attach = #md.attach<odd>} : !llvm.ptr -> i32
      llvm.return %x : i32
    })",
                                  &context, "odd.mlir");
  ASSERT_TRUE(module);
  CompileOptions options;
  options.checkFacts = true;
  std::unique_ptr<JIT> jit = JIT::create(*module, options, {});
  ASSERT_TRUE(jit);

  auto *load = reinterpret_cast<int (*)(const int *)>(jit->lookup("f"));
  const int odd = 41, even = 42;
  EXPECT_EQ(load(&odd), odd);
  EXPECT_EXIT(load(&even), testing::ExitedWithCode(1),
              "odd.mlir:2:12: false: odd: .*the value is 42");
}
} // namespace
