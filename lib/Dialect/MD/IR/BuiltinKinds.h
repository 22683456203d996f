//===- BuiltinKinds.h - The classes that md's records name ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_IR_BUILTINKINDS_H
#define MD_LIB_DIALECT_MD_IR_BUILTINKINDS_H

#include "md/Dialect/MD/IR/Kind.h"

#define MD_DECLARE_KIND(Name)                                                  \
  std::unique_ptr<Kind> create##Name(const KindRecord &record);

/// Defines that function, in the file that has the class.
#define MD_DEFINE_KIND(Name)                                                   \
  std::unique_ptr<Kind> md::detail::create##Name(const KindRecord &record) {   \
    return std::make_unique<Name>(record);                                     \
  }

namespace mlir::md::detail {

// LoopKinds.td
MD_DECLARE_KIND(FollowupKind)
MD_DECLARE_KIND(LocationKind)
MD_DECLARE_KIND(LoopDimKind)
MD_DECLARE_KIND(ParallelKind)
MD_DECLARE_KIND(ParallelAccessesKind)
MD_DECLARE_KIND(TripCountKind)

// AttachKinds.td
MD_DECLARE_KIND(AccessAlignmentKind)
MD_DECLARE_KIND(AccessGroupsKind)
MD_DECLARE_KIND(AccuracyKind)
MD_DECLARE_KIND(AnnotationKind)
MD_DECLARE_KIND(CallAttributesKind)
MD_DECLARE_KIND(KeywordsKind)
MD_DECLARE_KIND(ParameterAttributesKind)
MD_DECLARE_KIND(CalleeTypesKind)
MD_DECLARE_KIND(GenericAttachKind)
MD_DECLARE_KIND(MemoryModelTagsKind)
MD_DECLARE_KIND(NoUndefKind)
MD_DECLARE_KIND(PointerFactKind)
MD_DECLARE_KIND(PossibilitiesKind)
MD_DECLARE_KIND(RangeKind)
MD_DECLARE_KIND(ReservedKind)
MD_DECLARE_KIND(ScopesKind)
MD_DECLARE_KIND(SourceFileKind)
MD_DECLARE_KIND(TBAAKind)

// ProfKinds.td
MD_DECLARE_KIND(BranchWeightsKind)
MD_DECLARE_KIND(CallStackKind)
MD_DECLARE_KIND(EntryCountKind)
MD_DECLARE_KIND(HeapContextsKind)
MD_DECLARE_KIND(SizesKind)
MD_DECLARE_KIND(UnknownKind)
MD_DECLARE_KIND(ValueProfileKind)

// FactKinds.td
MD_DECLARE_KIND(BoundsFactKind)
MD_DECLARE_KIND(BundledFactKind)
MD_DECLARE_KIND(ByteCountFactKind)
MD_DECLARE_KIND(FloatClassFactKind)
MD_DECLARE_KIND(MultipleFactKind)
MD_DECLARE_KIND(ResultFactKind)
MD_DECLARE_KIND(SizeFactKind)

/// Adds every record, and the kinds for the keys that have none.
void addBuiltinKinds(KindRegistry &kinds);
std::unique_ptr<Kind> createAttachFallback();
std::unique_ptr<Kind> createMarkFallback();

/// Whether a flag is there, a switch is on, or a count asks for more than one.
bool asksForIt(Attribute value);

/// The nodes for the properties of a bag, in the order of their keys.
SmallVector<Attribute> lowerProperties(LoopAttr bag);

/// What becomes of a hint for the transformation that a pass has carried out.
/// Nothing if it is about another.
std::optional<TripUpdate> consumeTransformHint(const Kind &kind,
                                               Attribute value,
                                               const TripChange &change,
                                               const Metadata &metadata);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_IR_BUILTINKINDS_H
