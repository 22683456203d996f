//===- JITRuntime.cpp - Counts that the host process reads ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conventions.h"
#include "GlobalBuilder.h"
#include "Runtime.h"
#include "md/Profile/JIT.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ProfileData/InstrProfWriter.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

namespace {
/// The values of one site. A slot with no count is free.
using Site = std::array<InstrProfValueData, 24>;

/// A function's record in the running program. `kJITProfileSymbol` points to
/// the first.
struct Record {
  const Record *next;
  const char *name;
  const void *function;
  uint64_t *counters;
  Site *sites;
  uint64_t nameSize, fingerprint, numCounters, numTargetSites, numSizeSites;
};
} // namespace

static constexpr StringLiteral kRecorderName = "__md_record_value";

/// Once all slots are taken, other values wear the last one down, so a value
/// that comes to dominate late still gets in.
static constexpr const char *kRecorderSource = R"mlir(
llvm.func internal @{0}(%sample: i64, %sites: !llvm.ptr, %site: i32, %amount: i64) {{
  %value = llvm.freeze %sample : i64
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %slots = llvm.mlir.constant({1} : i64) : i64
  llvm.br ^try(%zero : i64)
^try(%slot: i64):
  %valueAt = llvm.getelementptr %sites[%site, %slot]
      : (!llvm.ptr, i32, i64) -> !llvm.ptr, !llvm.array<{1} x array<2 x i64>>
  %countAt = llvm.getelementptr %valueAt[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %seen = llvm.load %valueAt atomic unordered {{alignment = 8} : !llvm.ptr -> i64
  %count = llvm.load %countAt atomic unordered {{alignment = 8} : !llvm.ptr -> i64
  %same = llvm.icmp "eq" %seen, %value : i64
  %free = llvm.icmp "eq" %count, %zero : i64
  %found = llvm.or %same, %free : i1
  llvm.cond_br %found, ^take, ^skip
^skip:
  %next = llvm.add %slot, %one : i64
  %full = llvm.icmp "eq" %next, %slots : i64
  %less = llvm.sub %count, %one : i64
  llvm.cond_br %full, ^set(%less : i64), ^try(%next : i64)
^take:
  llvm.store %value, %valueAt atomic unordered {{alignment = 8} : i64, !llvm.ptr
  %more = llvm.add %count, %amount : i64
  llvm.br ^set(%more : i64)
^set(%new: i64):
  llvm.store %new, %countAt atomic unordered {{alignment = 8} : i64, !llvm.ptr
  llvm.return
}
)mlir";

namespace {
class JITRuntime : public Runtime {
public:
  explicit JITRuntime(ModuleOp module) : builder(module) {}

  RecordSymbols addRecord(const RecordLayout &layout) override {
    FunctionOpInterface function = layout.function;
    StringRef name = function.getName();
    std::string recordName = getRecordName(name);
    LLVM::GlobalOp text = builder.addBytes("__md_profn_" + name, recordName);
    LLVM::GlobalOp counters =
        builder.addZeroedWords(kCountersPrefix + name, layout.numCounters);
    LLVM::GlobalOp sites = builder.addZeroedWords(
        "__md_profvp_" + name, (layout.numTargetSites + layout.numSizeSites) *
                                   (sizeof(Site) / sizeof(uint64_t)));

    Type i64 = builder.getI64Type();
    SmallVector<Type> fields(5, builder.getPointerType());
    fields.append(5, i64);
    LLVM::GlobalOp record = builder.open(
        "__md_profd_" + name,
        LLVM::LLVMStructType::getLiteral(builder.getContext(), fields));
    builder.close(
        {builder.getAddress(first), builder.getAddress(text),
         builder.getAddress(layout.isAddressNeeded ? function : nullptr),
         builder.getAddress(counters), builder.getAddress(sites),
         builder.getInteger(i64, recordName.size()),
         builder.getInteger(i64, layout.fingerprint),
         builder.getInteger(i64, layout.numCounters),
         builder.getInteger(i64, layout.numTargetSites),
         builder.getInteger(i64, layout.numSizeSites)});
    first = record;
    return {FlatSymbolRefAttr::get(counters), FlatSymbolRefAttr::get(sites)};
  }

  FlatSymbolRefAttr getRecorder() override {
    needsRecorder = true;
    return FlatSymbolRefAttr::get(builder.getContext(), kRecorderName);
  }

  void finish() override {
    builder
        .open(kJITProfileSymbol,
              LLVM::LLVMArrayType::get(builder.getPointerType(), 1))
        .setLinkage(LLVM::Linkage::External);
    builder.close({builder.getAddress(first)});
    if (!needsRecorder)
      return;
    OwningOpRef<Operation *> recorder = parseSourceString(
        llvm::formatv(kRecorderSource, kRecorderName, std::tuple_size_v<Site>)
            .str(),
        builder.getContext(), kRecorderName);
    builder.getModule().push_back(recorder.release());
  }

private:
  GlobalBuilder builder;
  LLVM::GlobalOp first;
  bool needsRecorder = false;
};
} // namespace

std::unique_ptr<Runtime> profile::createJITRuntime(ModuleOp module) {
  return std::make_unique<JITRuntime>(module);
}

static SmallVector<const Record *> getRecords(const void *table) {
  SmallVector<const Record *> records;
  for (const Record *record = *static_cast<const Record *const *>(table);
       record; record = record->next)
    records.push_back(record);
  return records;
}

std::string md::writeJITProfile(const void *table) {
  SmallVector<const Record *> records = getRecords(table);
  std::map<uint64_t, uint64_t> guidAt;
  for (const Record *record : records)
    if (record->function)
      guidAt[reinterpret_cast<uintptr_t>(record->function)] =
          getGUID({record->name, record->nameSize});

  llvm::InstrProfWriter writer;
  llvm::cantFail(
      writer.mergeProfileKind(llvm::InstrProfKind::FrontendInstrumentation));
  for (const Record *record : records) {
    llvm::NamedInstrProfRecord named(
        {record->name, record->nameSize}, record->fingerprint,
        {record->counters, record->counters + record->numCounters});
    const Site *site = record->sites;
    auto addSites = [&](llvm::InstrProfValueKind kind, uint64_t numSites) {
      for (uint64_t index = 0; index < numSites; ++index) {
        // As in LLVM's profiles, all unknown targets are the one value 0.
        std::map<uint64_t, uint64_t> sums;
        for (auto [value, count] : *site++)
          if (count != 0)
            sums[kind == llvm::IPVK_MemOPSize ? value : guidAt[value]] += count;
        SmallVector<InstrProfValueData> values;
        for (auto [value, count] : sums)
          values.push_back({value, count});
        named.addValueData(kind, index, values, nullptr);
      }
    };
    addSites(llvm::IPVK_IndirectCallTarget, record->numTargetSites);
    addSites(llvm::IPVK_MemOPSize, record->numSizeSites);
    // The writer only warns of merging, and no two records share a name.
    writer.addRecord(std::move(named), llvm::consumeError);
  }
  return writer.writeBuffer()->getBuffer().str();
}

void md::resetJITProfile(void *table) {
  for (const Record *record : getRecords(table)) {
    std::fill_n(record->counters, record->numCounters, 0);
    std::fill_n(record->sites, record->numTargetSites + record->numSizeSites,
                Site());
  }
}
