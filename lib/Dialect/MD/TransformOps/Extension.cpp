//===- Extension.cpp - Registering md's transform ops ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ItemKey.h"
#include "Steps.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/TransformOps/TransformOps.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/Transform/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::ItemKey;

//===----------------------------------------------------------------------===//
// Syntax
//===----------------------------------------------------------------------===//

template <typename SetT>
static ParseResult parseItems(OpAsmParser &parser, SetT &items) {
  return parser.parseCustomAttributeWithFallback(items);
}

template <typename SetT>
static void printItems(OpAsmPrinter &printer, Operation *, SetT items) {
  items.print(printer);
}

/// Reads `md.loop dim.0 unroll.count` or `md.mark "acme.hot"`.
static ParseResult parseKey(OpAsmParser &parser, StringAttr &familyName,
                            IntegerAttr &dim, StringAttr &key) {
  Builder &builder = parser.getBuilder();
  SMLoc loc = parser.getCurrentLocation();
  StringRef word;
  if (failed(parser.parseOptionalKeyword(&word)) || !getFamilyOfAttr(word)) {
    InFlightDiagnostic error = parser.emitError(loc, "expected one of ");
    llvm::interleaveComma(llvm::map_range(kFamilies, getAttrName), error);
    return error;
  }
  Family family = *getFamilyOfAttr(word);
  familyName = builder.getStringAttr(word);

  while (true) {
    loc = parser.getCurrentLocation();
    if (std::string quoted; succeeded(parser.parseOptionalString(&quoted))) {
      key = builder.getStringAttr(quoted);
      return success();
    }
    if (failed(parser.parseOptionalKeyword(&word)))
      return parser.emitError(loc, "expected a bare or quoted key");
    const Kind *kind =
        KindRegistry::get(parser.getContext()).findKeyword(family, word);
    if (!kind)
      return parser.emitError(loc)
             << "unknown key '" << word << "' of " << getAttrName(family)
             << "; write a key of your own in quotes";
    StringRef stored = kind->getKey();
    if (int32_t number = 0; !dim && family == Family::Loop &&
                            stored.consume_front(keys::kDimPrefix) &&
                            !stored.getAsInteger(10, number)) {
      dim = builder.getI32IntegerAttr(number);
      continue;
    }
    key = builder.getStringAttr(kind->getKey());
    return success();
  }
}

static std::string spell(Family family, std::optional<uint32_t> dim,
                         StringAttr key) {
  std::string text = getAttrName(family).str() + " ";
  if (dim)
    text += "dim." + std::to_string(*dim) + " ";
  const Kind *kind = KindRegistry::get(key.getContext()).find(family, key);
  if (kind && !kind->getKeyword().empty())
    return text + kind->getKeyword().str();
  llvm::raw_string_ostream(text) << key;
  return text;
}

static void printKey(OpAsmPrinter &printer, Operation *, StringAttr family,
                     IntegerAttr dim, StringAttr key) {
  printer << ' '
          << spell(*getFamilyOfAttr(family),
                   dim ? std::optional<uint32_t>(dim.getInt()) : std::nullopt,
                   key);
}

std::string ItemKey::str() const { return spell(family, dim, key); }

template <typename OpT>
static LogicalResult verifyKey(OpT op) {
  std::optional<Family> family = getFamilyOfAttr(op.getFamily());
  if (!family)
    return op.emitOpError()
           << "names " << op.getFamilyAttr() << ", which is no attribute of md";
  if (op.getKey().empty())
    return op.emitOpError("has an empty key");
  if (op.getDim() && family != Family::Loop)
    return op.emitOpError("has a dimension, which only md.loop has");
  return success();
}

LogicalResult SetItemOp::verify() { return verifyKey(*this); }
LogicalResult EraseItemOp::verify() { return verifyKey(*this); }
LogicalResult MatchItemOp::verify() { return verifyKey(*this); }
LogicalResult GetItemOp::verify() { return verifyKey(*this); }

#define GET_OP_CLASSES
#include "md/Dialect/MD/TransformOps/TransformOps.cpp.inc"

//===----------------------------------------------------------------------===//
// Registration
//===----------------------------------------------------------------------===//

namespace {
class Extension : public transform::TransformDialectExtension<Extension> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Extension)
  using Base::Base;

  void init() {
    declareDependentDialect<MDDialect>();
    addDialectDataInitializer<md::detail::StepHooks>([](auto &) {});
    registerTransformOps<
#define GET_OP_LIST
#include "md/Dialect/MD/TransformOps/TransformOps.cpp.inc"
        >();
  }
};
} // namespace

template <typename... OpTs>
static void addManagingSteps(PassTraitsRegistry &passes) {
  (passes.addStep(OpTs::getOperationName(), {PassTraits::managing()}), ...);
}

void md::registerTransformDialectExtension(DialectRegistry &registry) {
  registry.addExtensions<Extension>();
  registry.addExtension(
      +[](MLIRContext *context, transform::TransformDialect *, MDDialect *) {
        PassTraitsRegistry &passes = PassTraitsRegistry::get(context);
        PassTraits interpreting = PassTraits::managing();
        interpreting.prepare = md::detail::StepHooks::install;
        passes.add(*transform::createInterpreterPass(), interpreting);
        addManagingSteps<
#define GET_OP_LIST
#include "md/Dialect/MD/TransformOps/TransformOps.cpp.inc"
            >(passes);
      });
}
