//===- LLVMForm.h - Metadata as LLVM lays it out --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_LLVMFORM_H
#define MD_DIALECT_MD_IR_LLVMFORM_H

#include "md/Dialect/MD/IR/Kind.h"

namespace mlir::md {

/// The attachment that holds a bag.
constexpr StringLiteral kLoopAttachmentName = "llvm.loop";

/// Starts the key of an attachment or loop property that no kind is to look at.
constexpr StringLiteral kVerbatimPrefix = "md.verbatim.";

/// The key in `md.attach` for the function attributes of a call.
constexpr StringLiteral kCallAttributesKey = "md.call_attributes";

/// The key in a module's `md.attach` for LLVM's `source_filename`.
constexpr StringLiteral kSourceFileKey = "md.source_filename";

/// The low-level form of `metadata`: only `md.attach`, with the attachments
/// that LLVM IR will have. Fails, with an error, if two items need one
/// attachment.
FailureOr<Metadata> lowerToAttachments(EmitErrorFn emitError,
                                       const Metadata &original,
                                       const KindTable &kinds);

/// The inverse, for metadata that `op` is to carry. An attachment is raised
/// only if the result is valid there and lowers to the same node again, the
/// order of a loop ID's operands aside. The others stay generic, so nothing is
/// lost.
Metadata raiseAttachments(Operation *op, const Metadata &metadata,
                          const KindTable &kinds);

/// The metadata for `op` that lowers to exactly these LLVM attachments,
/// whatever they hold: raised where possible, and verbatim where a kind refuses
/// one.
Metadata readAttachments(Operation *op, ArrayRef<NamedAttribute> attachments,
                         const KindTable &kinds);

/// What LLVM IR calls the attachment or loop property with this key.
StringRef getNameInLLVM(StringRef key);

/// The nodes for the properties of a bag, as a follow-up lists them.
SmallVector<Attribute> getLoopProperties(LoopAttr bag);

/// The bag that has exactly these property nodes, or null. One that its kind
/// would refuse or change is held verbatim.
LoopAttr getBagOfProperties(MLIRContext *context,
                            ArrayRef<Attribute> properties);

/// The verbatim items of `bag` and its nested bags that LLVM will not get,
/// since the property of that name is there too.
SmallVector<NamedAttribute> getShadowedProperties(LoopAttr bag);

/// Weights as LLVM holds them. A lone count saturates. A ratio is scaled, and
/// no arm that ran becomes zero.
SmallVector<uint32_t> fitWeightsTo32Bits(ArrayRef<uint64_t> weights);

/// The node for a `#llvm.tbaa_tag`, and the reverse. Null if it has none that
/// says exactly the same.
NodeAttr raiseTBAATag(Attribute tag);
Attribute lowerTBAATag(Attribute node);

/// Gives `op` upstream's `dereferenceable`. False if it cannot take one, or has
/// one.
bool setDereferenceable(Operation *op, uint64_t bytes, bool mayBeNull);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_LLVMFORM_H
