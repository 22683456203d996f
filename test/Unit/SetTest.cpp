//===- SetTest.cpp - The helpers of sets and bags -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::md;

namespace {

class SetTest : public testing::Test {
protected:
  SetTest() { context.loadDialect<MDDialect>(); }

  ProfAttr prof(StringRef items) {
    return cast<ProfAttr>(
        parseAttribute(("#md.prof<" + items + ">").str(), &context));
  }
  LoopAttr bag(StringRef items) {
    return cast<LoopAttr>(
        parseAttribute(("#md.loop<" + items + ">").str(), &context));
  }

  MLIRContext context;
  Builder builder{&context};
  std::string error;
  ScopedDiagnosticHandler handler{
      &context, [this](Diagnostic &diagnostic) { error = diagnostic.str(); }};
};

TEST_F(SetTest, GetsByTag) {
  ProfAttr set = prof(
      R"(branch_weights = [7], heap_contexts = [<"cold", [1]>, <"hot", [2]>], "acme.x" = 3)");
  EXPECT_EQ(set.getBranchWeights().getWeights().front(), 7U);
  EXPECT_EQ(set.getHeapContexts().size(), 2U);
  EXPECT_EQ(set.lookup("acme.x"), builder.getI32IntegerAttr(3));
  EXPECT_FALSE(set.getEntryCount());
}

TEST_F(SetTest, SetsAndErasesOneTag) {
  ProfAttr set = prof("branch_weights = [7], call_stack = [1]");
  auto weights = BranchWeightsAttr::get(&context, {9});
  EXPECT_EQ(set.set("branch_weights", weights),
            prof("branch_weights = [9], call_stack = [1]"));
  EXPECT_EQ(set.erase("branch_weights"), prof("call_stack = [1]"));
  EXPECT_EQ(set.erase("entry_count"), set);
  EXPECT_EQ(set.erase("branch_weights").erase("call_stack"),
            ProfAttr::getEmpty(&context));
}

TEST_F(SetTest, RefusesTheWrongPayload) {
  EXPECT_FALSE(prof("").set("branch_weights", builder.getUnitAttr()));
  EXPECT_EQ(error, "'branch_weights' takes a md.branch_weights, not unit");
  EXPECT_FALSE(prof("").set("branch_weights", nullptr));
}

TEST_F(SetTest, BagsAreEqualWhateverTheOrder) {
  Attribute four = builder.getI32IntegerAttr(4), unit = builder.getUnitAttr();
  LoopAttr empty = LoopAttr::getEmpty(&context);
  LoopAttr first = empty.set("unroll.count", four).set("mustprogress", unit);
  EXPECT_EQ(
      first,
      empty.set("mustprogress", unit).set("llvm.loop.unroll.count", four));
  EXPECT_EQ(first, bag("mustprogress, unroll.count = 4"));
  EXPECT_EQ(first.getCount("unroll.count"), 4U);
  EXPECT_EQ(first.erase("unroll.count"), bag("mustprogress"));
}

TEST_F(SetTest, MergesBags) {
  EXPECT_EQ(bag("unroll.count = 2, licm.disable")
                .merge(bag("unroll.count = 8, parallel")),
            bag("unroll.count = 8, licm.disable, parallel"));
  EXPECT_FALSE(bag("unroll.count = 2").merge(bag("unroll.disable")));
  EXPECT_EQ(error,
            "'unroll.disable' contradicts 'unroll.count'; remove one of them");
}

TEST_F(SetTest, ChecksCounts) {
  EXPECT_FALSE(bag("").set("unroll.count", builder.getI32IntegerAttr(-3)));
  auto items = builder.getDictionaryAttr(
      {{"llvm.loop.unroll.count", builder.getI64IntegerAttr(0)}});
  EXPECT_FALSE(LoopAttr::getChecked(
      [&] { return emitError(builder.getUnknownLoc()); }, &context, items));
}

TEST_F(SetTest, SplitsAndJoinsDimensions) {
  LoopAttr nest = bag("parallel, unroll.count = 4, dim.0 = <licm.disable>");
  SmallVector<LoopAttr, 2> dims = nest.splitByDimension(3);
  EXPECT_EQ(dims[0], bag("parallel, licm.disable"));
  EXPECT_EQ(dims[1], bag("parallel"));
  EXPECT_EQ(dims[2], bag("parallel, unroll.count = 4"));
  EXPECT_EQ(LoopAttr::joinDimensions(dims), nest);
  EXPECT_EQ(LoopAttr::joinDimensions({bag(""), bag("parallel")}),
            bag("dim.1 = <parallel>"));
}

TEST_F(SetTest, GetsTheCallStack) {
  EXPECT_EQ(prof("call_stack = [1, 2]").getCallStack(),
            CallStackAttr::get(&context, {1, 2}));
  EXPECT_FALSE(prof("branch_weights = [7]").getCallStack());
}

TEST_F(SetTest, GetsTheMarksOfAnOp) {
  OwningOpRef<ModuleOp> op = ModuleOp::create(builder.getUnknownLoc());
  MarkAttr marks = MarkAttr::getEmpty(&context).set("a", builder.getUnitAttr());
  setMetadata(*op, Family::BlockMark, marks);
  EXPECT_TRUE(getMark(*op).empty());
  setMetadata(*op, Family::Mark, marks);
  EXPECT_EQ(getMark(*op), marks);
}

TEST_F(SetTest, BuildsAnInvalidSetUnchecked) {
  SetAttr set = SetAttr::getUnchecked(
      &context, Family::Prof,
      builder.getNamedAttr(keys::kBranchWeights, builder.getUnitAttr()));
  EXPECT_TRUE(failed(verifyItems(nullptr, Family::Prof, set.getItems())));
  EXPECT_EQ(describeItem(Family::Prof, *set.begin()),
            "md.prof 'branch_weights'");
}

TEST_F(SetTest, ReplacesAKind) {
  struct Refusing : Kind {
    Refusing() : Kind(Family::Loop, "llvm.loop.unroll.count", Nature::Hint) {}
    LogicalResult verify(EmitErrorFn, Attribute,
                         DictionaryAttr) const override {
      return failure();
    }
  };
  DictionaryAttr items = bag("unroll.count = 4").getItems();
  KindRegistry &kinds = KindRegistry::get(&context);
  size_t count = kinds.getKinds(Family::Loop).size();
  kinds.add<Refusing>();
  EXPECT_EQ(kinds.getKinds(Family::Loop).size(), count);
  EXPECT_EQ(kinds.findKeyword(Family::Loop, "unroll.count"),
            kinds.find(Family::Loop, items.begin()->getName()));
  EXPECT_TRUE(failed(verifyItems(nullptr, Family::Loop, items)));
}

TEST(ShareTest, RoundsAndSaturates) {
  EXPECT_EQ(Share::of(1, 3).scale(100), 33U);
  EXPECT_EQ(Share::of(3, 1).scale(UINT64_MAX - 1), UINT64_MAX);
  EXPECT_EQ(Share().scale(UINT64_MAX - 1), UINT64_MAX - 1);
}

} // namespace
