//===- SiteRows.cpp - The sites of a module, kept in it -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SiteRows.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/Module.h"

#include <cstring>

using namespace llvm;
using namespace mlir::md::detail;

// Each batch is a node with the marks of its rows, and then a string with the
// id of the first row and the record of each.
static constexpr StringLiteral kBatchesName = "md.site_rows";

static unsigned getNumRows(const MDNode &batch) {
  return batch.getNumOperands() - 1;
}

template <typename T>
static T readField(const MDNode &batch, size_t offset) {
  T field;
  StringRef bytes = cast<MDString>(batch.operands().back())->getString();
  std::memcpy(&field, bytes.data() + offset, sizeof(T));
  return field;
}

static SiteID getFirstID(const MDNode &batch) {
  return readField<SiteID>(batch, 0);
}

NamedMDNode *SiteRows::getBatches() const {
  if (!batches)
    batches = module.getNamedMetadata(kBatchesName);
  return batches;
}

unsigned SiteRows::size() const {
  if (isBatching)
    return firstCopied + copies.size();
  if (!getBatches())
    return 0;
  const MDNode &last = *batches->getOperand(batches->getNumOperands() - 1);
  return getFirstID(last) + getNumRows(last);
}

const SiteRows::Row &SiteRows::readRow(SiteID id) const {
  if (id >= size())
    return lastRead = {nullptr, {0, 0, kMissing}};
  auto indices = seq(getBatches()->getNumOperands());
  unsigned index = *partition_point(indices, [&](unsigned index) {
    const MDNode &batch = *batches->getOperand(index);
    return getFirstID(batch) + getNumRows(batch) <= id;
  });
  const MDNode &batch = *batches->getOperand(index);
  unsigned row = id - getFirstID(batch);
  return lastRead = {
             cast_if_present<MDNode>(batch.getOperand(row).get()),
             readField<Record>(batch, sizeof(SiteID) + (row * sizeof(Record)))};
}

SiteID SiteRows::appendAlone(Row row) {
  Batch batch(*this);
  return append(row);
}

void SiteRows::setBatching(bool value) {
  if (value) {
    firstInBatch = size();
    if (copies.empty())
      firstCopied = firstInBatch;
    for (SiteID id : seq<SiteID>(firstCopied + copies.size(), firstInBatch))
      copies.push_back(readRow(id));
  }
  isBatching = value;
  ArrayRef<Row> rows = ArrayRef(copies).drop_front(firstInBatch - firstCopied);
  if (rows.empty())
    return;

  SmallVector<Metadata *, 128> operands;
  SmallString<1024> bytes;
  operands.resize_for_overwrite(rows.size() + 1);
  bytes.resize_for_overwrite(sizeof(SiteID) + (rows.size() * sizeof(Record)));
  std::memcpy(bytes.data(), &firstInBatch, sizeof(SiteID));
  for (auto [index, row] : enumerate(rows)) {
    operands[index] = row.marks;
    std::memcpy(&bytes[sizeof(SiteID) + (index * sizeof(Record))], &row.record,
                sizeof(Record));
  }
  LLVMContext &context = module.getContext();
  operands.back() = MDString::get(context, bytes);
  if (!batches)
    batches = module.getOrInsertNamedMetadata(kBatchesName);
  batches->addOperand(MDNode::getDistinct(context, operands));
}

SiteList SiteRows::getMembers(SiteID group) const {
  SiteList members;
  for (Record record; (record = getRow(group).record).code == kGroup;
       group = record.rest)
    members.push_back(record.site);
  members.push_back(group);
  // Not `llvm::sort`, whose `qsort` is slow for the usual two.
  std::sort(members.begin(), members.end());
  members.erase(llvm::unique(members), members.end());
  return members;
}

SmallVector<SiteID> SiteRows::getScrubbed(SiteID first) const {
  SmallVector<SiteID> ids;
  for (SiteID id : seq(first, size()))
    if (Record record = getRow(id).record; record.code == kScrubbed)
      ids.push_back(record.site);
  return ids;
}
