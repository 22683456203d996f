//===- ClaimTest.cpp - The analysis of parallel claims --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Analysis/Claims.h"
#include "md/Dialect/MD/IR/MDDialect.h"
#include "md/Dialect/MD/Registration.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::md;

namespace {

class ClaimTest : public testing::Test {
protected:
  ClaimTest() {
    DialectRegistry registry;
    registry.insert<affine::AffineDialect, func::FuncDialect>();
    registerMDDialect(registry);
    context.appendDialectRegistry(registry);
    context.loadDialect<MDDialect>();
  }

  /// The claim on a loop that stores `%a[%i]` to `%a[subscript]`.
  std::optional<Claim> analyze(StringRef header, StringRef subscript,
                               StringRef attrs = "") {
    module = parseSourceString<ModuleOp>(
        ("func.func @f(%a: memref<99xf32>) {" + header +
         "{ %x = affine.load %a[%i] : memref<99xf32>  affine.store %x, %a[" +
         subscript + "] : memref<99xf32> }" + attrs + " return }")
            .str(),
        &context);
    return analyzeClaim(
        &(*module->getOps<func::FuncOp>().begin()).front().front(), 0);
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
};

constexpr StringLiteral kFor = "affine.for %i = 0 to 64";
constexpr StringLiteral kParallel = "affine.parallel (%i) = (0) to (64)";

TEST_F(ClaimTest, SequentialLoopHasNone) { EXPECT_FALSE(analyze(kFor, "%i")); }

TEST_F(ClaimTest, TellsTheOrigin) {
  Claim derived = analyze(kParallel, "%i").value_or(Claim{});
  EXPECT_EQ(derived.origin, ClaimOrigin::Derived);
  EXPECT_EQ(derived.status, ClaimStatus::Holds);
  Claim written =
      analyze(kFor, "%i", "{md.loop = #md.loop<parallel>}").value_or(Claim{});
  EXPECT_TRUE(isa_and_present<affine::AffineForOp>(written.loop));
  EXPECT_EQ(written.origin, ClaimOrigin::Written);
}

TEST_F(ClaimTest, GivesTheReasonForDoubt) {
  Claim recurrence = analyze(kParallel, "%i + 1").value_or(Claim{});
  EXPECT_EQ(recurrence.status, ClaimStatus::MayBeFalse);
  EXPECT_FALSE(recurrence.reason.empty());
  Claim refused =
      analyze(kParallel, "%i", "{md.loop = #md.loop<parallel = false>}")
          .value_or(Claim{});
  EXPECT_EQ(refused.status, ClaimStatus::Refused);
}

} // namespace
