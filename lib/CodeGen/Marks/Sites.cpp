//===- Sites.cpp - The marked places in a program -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sites.h"

#include "md/CodeGen/Marks/Tracking.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/Path.h"

#include <charconv>

using namespace llvm;
using namespace mlir::md::detail;
using mlir::md::MarkLoss;

SiteKind mlir::md::detail::getSiteKind(const Instruction &instruction) {
  if (isa<BinaryOperator, GetElementPtrInst, CmpInst, CastInst>(instruction))
    return SiteKind::Arithmetic;
  if (instruction.isAtomic())
    return SiteKind::Access;
  if (isa<LoadInst>(instruction))
    return SiteKind::Load;
  if (isa<StoreInst>(instruction))
    return SiteKind::Store;
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (call && !isa<IntrinsicInst>(call) && !call->isInlineAsm())
    return SiteKind::Call;
  if (instruction.isTerminator())
    return SiteKind::Branch;
  return instruction.mayReadFromMemory() || instruction.mayHaveSideEffects()
             ? SiteKind::Access
             : SiteKind::Arithmetic;
}

bool mlir::md::detail::insertSite(SiteList &list, SiteID id) {
  SiteID *position = lower_bound(list, id);
  if (position != list.end() && *position == id)
    return false;
  list.insert(position, id);
  return true;
}

Site mlir::md::detail::getFunctionSite(Function &function, StringRef name) {
  DISubprogram *scope = function.getSubprogram();
  return {SiteKind::Function, function.getMetadata(kMarkAttachment),
          scope ? DILocation::get(function.getContext(), scope->getLine(),
                                  /*Column=*/1, scope)
                : nullptr,
          name};
}

SmallVector<Instruction *>
mlir::md::detail::getBlockAnchors(BasicBlock &block) {
  SmallVector<Instruction *> anchors;
  Instruction *likeliest = nullptr;
  for (Instruction &instruction : drop_end(block)) {
    if (instruction.mayHaveSideEffects())
      anchors.push_back(&instruction);
    else if (isa<LoadInst>(instruction) ||
             (!isa<PHINode>(instruction) &&
              !isa_and_present<LoadInst>(likeliest)))
      likeliest = &instruction;
  }
  if (anchors.empty() && likeliest)
    anchors.push_back(likeliest);
  anchors.push_back(block.getTerminator());
  return anchors;
}

void mlir::md::detail::prefetchMarks(ArrayRef<MDNode *> sets) {
  constexpr size_t kMaxChains = 128;
  for (; !sets.empty();
       sets = sets.drop_front(std::min(sets.size(), kMaxChains))) {
    SmallVector<const Metadata *, kMaxChains> links(
        sets.take_front(kMaxChains));
    for_each(links, prefetchNode);
    // From the set to its last item, and from that to its last value.
    for (unsigned depth = 0; depth < 2; ++depth)
      for (const Metadata *&link : links) {
        const auto *node = dyn_cast_if_present<MDTuple>(link);
        link = node && node->getNumOperands() != 0
                   ? node->operands().back().get()
                   : nullptr;
        prefetchNode(link);
      }
    for (const Metadata *link : links)
      if (const auto *value = dyn_cast_if_present<ValueAsMetadata>(link))
        LLVM_PREFETCH(value->getValue(), /*rw=*/0, /*locality=*/3);
  }
}

//===----------------------------------------------------------------------===//
// Losses
//===----------------------------------------------------------------------===//

static MarkLoss describeLoss(const Site &site, StringRef stage,
                             StringRef reason) {
  using mlir::md::Granularity;
  MarkLoss loss;
  if (site.kind == SiteKind::Block)
    loss.granularity = Granularity::Block;
  if (site.kind == SiteKind::Function)
    loss.granularity = Granularity::Function;
  loss.location = site.location;
  loss.function = site.function;
  loss.stage = stage;
  loss.reason = reason;
  return loss;
}

void mlir::md::detail::reportLoss(const Site &site, StringRef stage,
                                  StringRef reason) {
  MarkLoss loss = describeLoss(site, stage, reason);
  loss.marks = MarkSet::fromNode(site.marks);
  if (!loss.marks.empty())
    site.marks->getContext().diagnose(loss);
}

MDNode *mlir::md::detail::getValidMarks(const Site &site) {
  if (!site.marks || MarkSet::isWellFormed(*site.marks))
    return site.marks;
  LLVMContext &context = site.marks->getContext();
  context.diagnose(describeLoss(site, "the input",
                                "part of it is not !{!\"key\", value...} with "
                                "integers or strings as values"));
  return MarkSet::fromNode(site.marks).toNode(context);
}

int MarkLoss::getKindID() {
  static const int id = getNextAvailablePluginDiagnosticKind();
  return id;
}

std::string MarkLoss::getMessage() const {
  std::string message;
  raw_string_ostream os(message);
  // Escaping writes one character at a time.
  os.SetBufferSize(256);
  os << "lost "
     << (granularity == Granularity::Block ? kBlockMarkAttachment
                                           : kMarkAttachment)
     << (marks.empty() ? "" : " ") << marks << " of @";
  printEscapedString(function, os);
  os << " in '" << stage << "': " << reason;
  os.flush();
  return message;
}

void MarkLoss::print(DiagnosticPrinter &printer) const {
  // In one piece, as the stream is not buffered.
  std::string position;
  if (location && location->getLine())
    raw_string_ostream(position)
        << getSourcePath(*location) << ':' << location->getLine() << ':'
        << location->getColumn() << ": ";
  printer << position + getMessage();
}

std::string mlir::md::getSourcePath(const DILocation &location) {
  SmallString<128> path;
  if (!sys::path::is_absolute(location.getFilename()))
    path = location.getDirectory();
  sys::path::append(path, location.getFilename());
  return path.str().str();
}

//===----------------------------------------------------------------------===//
// Sites as alias scopes
//===----------------------------------------------------------------------===//

// A scope is named by a string and not by itself, so that the copy which the
// inliner makes is the same node.
SiteScopes::SiteScopes(LLVMContext &context)
    : domain(MDNode::get(context, MDString::get(context, "md.sites"))) {}

static const MDString *getNameIn(const MDNode *domain,
                                 const Metadata *operand) {
  const auto *scope = dyn_cast_if_present<MDNode>(operand);
  return scope && scope->getNumOperands() == 2 && scope->getOperand(1) == domain
             ? dyn_cast_if_present<MDString>(scope->getOperand(0).get())
             : nullptr;
}

bool SiteScopes::read(const MDNode *scopes, SiteList &sites) const {
  if (!scopes)
    return false;
  bool found = false;
  for (const MDOperand &scope : scopes->operands()) {
    const MDString *name = getNameIn(domain, scope);
    found |= name != nullptr;
    if (!name)
      continue;
    // Faster than getAsInteger, on a path that each access takes many times.
    StringRef digits = name->getString();
    if (SiteID id = 0;
        std::from_chars(digits.begin(), digits.end(), id).ec == std::errc())
      insertSite(sites, id);
  }
  return found;
}

SmallVector<Metadata *, 4> SiteScopes::getOthers(const MDNode *scopes) const {
  SmallVector<Metadata *, 4> others;
  if (scopes)
    for (const MDOperand &scope : scopes->operands())
      if (!getNameIn(domain, scope))
        others.push_back(scope);
  return others;
}

MDNode *SiteScopes::write(const MDNode *scopes, ArrayRef<SiteID> sites) const {
  LLVMContext &context = domain->getContext();
  SmallVector<Metadata *, 4> operands = getOthers(scopes);
  auto add = [&](StringRef name) {
    operands.push_back(
        MDNode::get(context, {MDString::get(context, name), domain}));
  };
  for (SiteID id : sites)
    add(utostr(id));
  if (sites.empty())
    add("none");
  return MDNode::get(context, operands);
}

MDNode *SiteScopes::writeNew(const MDNode *scopes, SiteID site) const {
  LLVMContext &context = domain->getContext();
  SmallVector<Metadata *, 4> operands = getOthers(scopes);
  operands.push_back(MDNode::getDistinct(
      context, {MDString::get(context, utostr(site)), domain}));
  return MDNode::getDistinct(context, operands);
}

MDNode *SiteScopes::strip(const MDNode *scopes) const {
  SmallVector<Metadata *, 4> others = getOthers(scopes);
  return others.empty() ? nullptr : MDNode::get(domain->getContext(), others);
}
