//===- DownstreamTest.cpp - Extending md from outside ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/MDInterfaces.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Dialect/MD/Keeper/Keeper.h"
#include "md/Dialect/MD/Keeper/PassTraits.h"
#include "md/Dialect/MD/Keeper/Rewriting.h"
#include "md/Dialect/MD/Registration.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::md;

namespace {

/// Runs one of its two regions.
struct EitherOp : Op<EitherOp, OpTrait::OneOperand, OpTrait::ZeroResults,
                     OpTrait::NRegions<2>::Impl, OpTrait::NoTerminator> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EitherOp)
  using Op::Op;
  static StringRef getOperationName() { return "acme.either"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

struct AcmeDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AcmeDialect)
  static StringRef getDialectNamespace() { return "acme"; }
  explicit AcmeDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<AcmeDialect>()) {
    addOperations<EitherOp>();
  }
};

struct EitherModel : ChoiceOpInterface::ExternalModel<EitherModel, EitherOp> {
  Choice getChoice(Operation *op) const {
    return {op->getOperand(0),
            std::nullopt,
            {&op->getRegion(0), &op->getRegion(1)},
            {}};
  }
};

/// The cycles that an op takes at most: a fact, spelt `latency = 3`.
struct LatencyKind : Kind {
  LatencyKind()
      : Kind(Family::Attach, "acme.latency", Nature::Fact, "latency") {}

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    return isa<IntegerAttr>(value) ? success() : emitError() << "takes cycles";
  }
  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    return combineByPolicy(CombinePolicy::Max, kept, other, mode);
  }
  Attribute toLLVM(StringAttr key, Attribute value) const override {
    return NodeAttr::get(key.getContext(), value);
  }
  Attribute fromLLVM(Attribute node) const override {
    auto tuple = dyn_cast<NodeAttr>(node);
    return tuple && tuple.getOperands().size() == 1 ? tuple.getOperands()[0]
                                                    : nullptr;
  }
};

struct LambdaPass : PassWrapper<LambdaPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LambdaPass)
  LambdaPass(StringRef argument, bool seesMetadata, std::function<void()> body)
      : argument(argument), seesMetadata(seesMetadata), body(std::move(body)) {}

  StringRef getArgument() const override { return argument; }
  void getDependentDialects(DialectRegistry &registry) const override {
    if (seesMetadata)
      registry.insert<MDDialect>();
  }
  void runOnOperation() override { body(); }

  StringRef argument;
  bool seesMetadata;
  std::function<void()> body;
};

class DownstreamTest : public testing::Test {
protected:
  DownstreamTest() {
    DialectRegistry registry;
    registerMDDialect(registry);
    registry.addExtension(+[](MLIRContext *context, AcmeDialect *) {
      EitherOp::attachInterface<EitherModel>(*context);
    });
    registry.addExtension(+[](MLIRContext *, MDDialect *dialect) {
      dialect->getKinds().add<LatencyKind>();
    });
    context.appendDialectRegistry(registry);
    context.loadDialect<AcmeDialect, MDDialect>();
    AuditOptions::get(&context).listener = [this](const AuditEvent &event) {
      drops += event.fate == Fate::Dropped;
    };
  }

  void parse(StringRef body) {
    module = parseSourceString<ModuleOp>(
        ("llvm.func @f(%x: i32, %c: i1) -> i32 {" + body + "}").str(),
        &context);
    ASSERT_TRUE(module);
  }

  template <typename OpT>
  SmallVector<OpT> find() {
    SmallVector<OpT> ops;
    module->walk([&](OpT op) { ops.push_back(op); });
    return ops;
  }

  void run(std::unique_ptr<Pass> pass) {
    PassManager pm(&context);
    installKeeper(pm);
    pm.addPass(std::move(pass));
    ASSERT_TRUE(succeeded(pm.run(*module)));
  }

  static std::optional<uint64_t> getLatency(Operation *op) {
    return getUnsignedOperand(getAttach(op).lookup("latency"));
  }
  static std::vector<uint64_t> getWeights(Operation *op) {
    return getProf(op).getBranchWeights().getWeights();
  }

  MLIRContext context;
  ScopedDiagnosticHandler silence{&context, [](Diagnostic &) {}};
  OwningOpRef<ModuleOp> module;
  unsigned drops = 0;
};

constexpr StringLiteral kTwoProducts = R"(
  %a = llvm.mul %x, %x {md.attach = #md.attach<latency = 3>} : i32
  %b = llvm.mul %x, %x {md.attach = #md.attach<latency = 5>} : i32
  %r = llvm.add %a, %b : i32
  llvm.return %r : i32)";

TEST_F(DownstreamTest, KindCombines) {
  parse(kTwoProducts);
  run(createCSEPass());
  ASSERT_EQ(find<LLVM::MulOp>().size(), 1U);
  EXPECT_EQ(getLatency(find<LLVM::MulOp>()[0]), 5U);
}

TEST_F(DownstreamTest, KindIsRaisedFromItsNode) {
  parse(kTwoProducts);
  Operation *op = find<LLVM::MulOp>()[0];
  auto key = StringAttr::get(&context, "acme.latency");
  Metadata generic;
  generic.setItem(
      Family::Attach, key,
      LatencyKind().toLLVM(key, getIntegerOperand(&context, 32, 3)));
  EXPECT_EQ(raiseAttachments(op, generic, KindTable(op)), Metadata::of(op));
}

TEST_F(DownstreamTest, FactsNeedTheAllowlist) {
  parse(kTwoProducts);
  setPassTraits("acme-trusted", {FactsKept::All});
  run(std::make_unique<LambdaPass>("acme-trusted", false, [] {}));
  EXPECT_EQ(getLatency(find<LLVM::MulOp>()[0]), 3U);
  run(std::make_unique<LambdaPass>("acme-unknown", false, [] {}));
  EXPECT_EQ(getLatency(find<LLVM::MulOp>()[0]), std::nullopt);
  EXPECT_EQ(drops, 2U);
}

TEST_F(DownstreamTest, NamesakeOfUpstreamPassIsNotTrusted) {
  parse(kTwoProducts);
  run(std::make_unique<LambdaPass>("canonicalize", false, [] {}));
  EXPECT_EQ(getLatency(find<LLVM::MulOp>()[0]), std::nullopt);
  EXPECT_EQ(drops, 2U);
}

TEST_F(DownstreamTest, TraitsAreOfOneContextAndSeeThePass) {
  parse(kTwoProducts);
  auto makePass = [](StringRef argument) {
    return std::make_unique<LambdaPass>(argument, false, [] {});
  };
  PassTraitsRegistry::get(&context).add(*makePass("any"), [](Pass &pass) {
    return PassTraits::preserving(
        pass.getArgument() == "careful" ? Preserved::All : Preserved::Values);
  });
  run(makePass("careful"));
  EXPECT_EQ(getLatency(find<LLVM::MulOp>()[0]), 3U);
  run(makePass("careless"));
  EXPECT_EQ(getLatency(find<LLVM::MulOp>()[0]), std::nullopt);

  MLIRContext other;
  EXPECT_FALSE(PassTraitsRegistry::get(&other).lookup(*makePass("careful")));
}

TEST_F(DownstreamTest, ModelKeepsWeightsTrue) {
  parse(R"(
    %true = llvm.mlir.constant(true) : i1
    %not = llvm.xor %c, %true : i1
    "acme.either"(%not) ({}, {}) {md.prof = #md.prof<branch_weights = [1, 99]>} : (i1) -> ()
    llvm.return %x : i32)");
  run(std::make_unique<LambdaPass>("acme-swap", false, [&] {
    Operation *op = find<EitherOp>()[0];
    EXPECT_TRUE(Metadata::of(op).empty());
    op->setOperand(0, find<LLVM::XOrOp>()[0].getLhs());
  }));
  EXPECT_EQ(getWeights(find<EitherOp>()[0]), std::vector<uint64_t>({99, 1}));
}

TEST_F(DownstreamTest, PassThatSeesMetadataDecides) {
  parse(kTwoProducts);
  setPassTraits("acme-edit", {FactsKept::All});
  run(std::make_unique<LambdaPass>("acme-edit", true, [&] {
    EXPECT_EQ(getLatency(find<LLVM::MulOp>()[0]), 3U);
    setMetadata(find<LLVM::MulOp>()[0], Family::Attach, nullptr);
  }));
  EXPECT_EQ(getLatency(find<LLVM::MulOp>()[0]), std::nullopt);
  EXPECT_EQ(getLatency(find<LLVM::MulOp>()[1]), 5U);
}

TEST_F(DownstreamTest, PatternsMergeAndReplace) {
  parse(kTwoProducts);
  IRRewriter rewriter(&context);
  SmallVector<LLVM::MulOp> products = find<LLVM::MulOp>();
  EXPECT_TRUE(succeeded(mergeOpsWithMetadata(rewriter, products[0], products[1],
                                             MergeMode::Together, "acme")));
  rewriter.setInsertionPoint(products[0]);
  auto shift = LLVM::ShlOp::create(rewriter, rewriter.getUnknownLoc(),
                                   products[0].getLhs(), products[0].getRhs());
  EXPECT_TRUE(
      succeeded(replaceOpWithMetadata(rewriter, products[0], shift, "acme")));
  EXPECT_TRUE(find<LLVM::MulOp>().empty());
  EXPECT_EQ(getLatency(shift), 5U);
}

TEST_F(DownstreamTest, PatternsCloneAndReportLosses) {
  parse(R"(
    %s = llvm.select %c, %x, %x {md.prof = #md.prof<branch_weights = [40, 400]>} : i1, i32
    llvm.return %s : i32)");
  Operation *select = find<LLVM::SelectOp>()[0];
  OpBuilder builder(select);
  FailureOr<Operation *> clone =
      cloneWithMetadata(builder, select, Share::of(1, 4), "acme");
  ASSERT_TRUE(succeeded(clone));
  EXPECT_EQ(getWeights(*clone), std::vector<uint64_t>({10, 100}));
  EXPECT_EQ(getWeights(select), std::vector<uint64_t>({30, 300}));

  AuditOptions::get(&context).strict = true;
  EXPECT_TRUE(failed(copyMetadata(select, find<LLVM::ReturnOp>()[0], "acme")));
  EXPECT_EQ(drops, 1U);
}

} // namespace
