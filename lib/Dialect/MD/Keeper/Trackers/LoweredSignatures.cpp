//===- LoweredSignatures.cpp - Facts of an expanded memref ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Signatures.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

using Parameter = SignatureTracker::Parameter;

/// The positions among the arguments that a ranked memref becomes.
enum DescriptorField : unsigned { kAllocated, kAligned, kOffset, kFirstSize };

static unsigned countFields(Type type) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return kFirstSize + 2 * memref.getRank();
  return isa<UnrankedMemRefType>(type) ? 2 : 1;
}

bool md::detail::needsAssumption(NamedAttribute item, Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || getSubject(item) != Carrier::Address)
    return false;
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  return failed(memref.getStridesAndOffset(strides, offset)) || offset != 0;
}

bool md::detail::returnsAggregate(TypeRange results) {
  return results.size() > 1 ||
         llvm::any_of(results, llvm::IsaPred<BaseMemRefType>);
}

/// Freeing writes a buffer, and goes through its other pointer. To LLVM, that
/// must then derive from the one that has the facts.
static void deriveAllocatedFromAligned(FunctionOpInterface function,
                                       unsigned first) {
  Value allocated = function.getArgument(first + kAllocated);
  Value aligned = function.getArgument(first + kAligned);
  Type integer = function.getArgument(first + kOffset).getType();
  Location loc = allocated.getLoc();
  auto builder = OpBuilder::atBlockBegin(&function.front());
  auto address = LLVM::PtrToIntOp::create(builder, loc, integer, allocated);
  Value distance = LLVM::SubOp::create(
      builder, loc, address,
      LLVM::PtrToIntOp::create(builder, loc, integer, aligned));
  allocated.replaceAllUsesExcept(
      LLVM::GEPOp::create(builder, loc, aligned.getType(), builder.getI8Type(),
                          aligned, ValueRange(distance)),
      address);
}

void md::detail::placeOnLoweredSignature(
    const SignatureTracker::Signature &former, FunctionOpInterface function,
    bool wereAssumed, const SignatureLog &log) {
  unsigned numFields = 0;
  for (const Parameter &argument : former.arguments)
    numFields += countFields(argument.type);
  bool hasDescriptors = function.getNumArguments() == numFields;
  bool isKnown =
      hasDescriptors || function.getNumArguments() == former.arguments.size();
  constexpr StringLiteral kNoPlace = "what it is lowered to cannot have it";

  SmallVector<SmallVector<NamedAttribute, 0>> placed(
      function.getNumArguments());
  auto place = [&](unsigned position, NamedAttribute item) {
    if (failed(verifyFact(nullptr, item, function.getArgumentTypes()[position],
                          FactPlace::Argument)))
      return false;
    placed[position].push_back(item);
    return true;
  };
  unsigned first = 0;
  for (auto [index, argument] : llvm::enumerate(former.arguments)) {
    bool isExpanded = hasDescriptors && isa<MemRefType>(argument.type);
    bool describesAccesses = false;
    for (NamedAttribute item : getItems(argument.facts)) {
      bool isPlaced = false;
      if (!isKnown || isa<UnrankedMemRefType>(argument.type)) {
        log.add(Fate::Dropped, /*isArgument=*/true, index, item, kNoPlace);
        continue;
      }
      if (needsAssumption(item, argument.type)) {
        isPlaced = wereAssumed && !function.isExternal();
      } else if (std::optional<unsigned> dim = getDescribedDim(item)) {
        // A bare pointer has static sizes.
        isPlaced =
            !isExpanded ||
            llvm::all_of(cast<FactAttr>(item.getValue()),
                         [&](NamedAttribute inner) {
                           return place(first + kFirstSize + *dim, inner);
                         });
      } else {
        isPlaced = place(isExpanded ? first + kAligned : first, item);
        describesAccesses |= getSubject(item) == Carrier::Accesses;
      }
      log.add(isPlaced ? Fate::Moved : Fate::Dropped, /*isArgument=*/true,
              index, item,
              isPlaced ? "it is now on what that became" : kNoPlace);
    }
    if (isExpanded && describesAccesses && argument.mayBeFreed)
      deriveAllocatedFromAligned(function, first);
    first += hasDescriptors ? countFields(argument.type) : 1;
  }
  for (auto [position, items] : llvm::enumerate(placed))
    if (!items.empty())
      setArgumentFacts(function, position, makeFacts(items));

  bool isAggregate = returnsAggregate(llvm::map_to_vector(
      former.results, [](const Parameter &result) { return result.type; }));
  for (auto [index, result] : llvm::enumerate(former.results)) {
    SmallVector<NamedAttribute> items;
    for (NamedAttribute item : getItems(result.facts)) {
      if (isAggregate && wereAssumed)
        log.add(Fate::Moved, /*isArgument=*/false, index, item,
                "it is now stated after each call");
      else if (!isAggregate && function.getNumResults() == 1 &&
               succeeded(verifyFact(nullptr, item, function.getResultTypes()[0],
                                    FactPlace::FunctionResult)))
        items.push_back(item);
      else
        log.add(Fate::Dropped, /*isArgument=*/false, index, item, kNoPlace);
    }
    if (!items.empty())
      setResultFacts(function, 0, makeFacts(items));
  }
}
