//===- StockRuntime.cpp - Records for LLVM's profile runtime --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The records are laid out here, not by LLVM's instrprof pass, which rounds
// sizes to powers of two and takes atomicity from the compiler's command line.
// So any back end compiles an instrumented module as it is.

#include "Conventions.h"
#include "GlobalBuilder.h"
#include "Runtime.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

static_assert(INSTR_PROF_RAW_VERSION == 10,
              "check addRecord against INSTR_PROF_DATA in InstrProfData.inc");

/// The words in the runtime's pool for each site: nodes of value, count and
/// link.
static constexpr uint64_t kPoolWordsPerSite = 3 * 24;

/// Export takes quadratic time in the length of an initializer.
static constexpr size_t kMaxListLength = 256;

static llvm::Triple getTriple(ModuleOp module) {
  auto name = module->getAttrOfType<StringAttr>(
      LLVM::LLVMDialect::getTargetTripleAttrName());
  return llvm::Triple(name ? name.str() : llvm::sys::getDefaultTargetTriple());
}

namespace {
class StockRuntime : public Runtime {
public:
  explicit StockRuntime(ModuleOp module)
      : builder(module), triple(getTriple(module)) {}

  RecordSymbols addRecord(const RecordLayout &layout) override {
    FunctionOpInterface function = layout.function;
    StringRef name = function.getName();
    names.push_back(getRecordName(name));
    LLVM::GlobalOp counters = place(
        builder.addZeroedWords(kCountersPrefix + name, layout.numCounters),
        llvm::IPSK_cnts);
    LLVM::GlobalOp sites;
    if (unsigned count = layout.numTargetSites + layout.numSizeSites) {
      numSites += count;
      sites = place(builder.addZeroedWords("__md_profvp_" + name, count),
                    llvm::IPSK_vals);
    }

    Type i16 = builder.getI16Type(), i32 = builder.getI32Type();
    Type i64 = builder.getI64Type(), pointer = builder.getPointerType();
    Type offset = triple.isArch32Bit() ? i32 : i64;
    LLVM::GlobalOp data = builder.open(
        "__md_profd_" + name,
        LLVM::LLVMStructType::getLiteral(builder.getContext(),
                                         {i64, i64, offset, offset, pointer,
                                          pointer, i32, i16, i16, i16, i32}));
    auto getOffset = [&](LLVM::GlobalOp global) -> Value {
      return LLVM::PtrToIntOp::create(builder, offset,
                                      builder.getAddress(global));
    };
    Value countersOffset = getOffset(counters), dataOffset = getOffset(data);
    builder.close(
        {builder.getInteger(i64, getGUID(names.back())),
         builder.getInteger(i64, layout.fingerprint),
         LLVM::SubOp::create(builder, countersOffset, dataOffset),
         builder.getInteger(offset, 0),
         builder.getAddress(layout.isAddressNeeded ? function : nullptr),
         builder.getAddress(sites), builder.getInteger(i32, layout.numCounters),
         builder.getInteger(i16, layout.numTargetSites),
         builder.getInteger(i16, layout.numSizeSites)});
    retained.push_back(place(data, llvm::IPSK_data));
    return {FlatSymbolRefAttr::get(counters), FlatSymbolRefAttr::get(data)};
  }

  FlatSymbolRefAttr getRecorder() override {
    if (recorder)
      return recorder;
    builder.setInsertionPointToEnd(builder.getModule().getBody());
    auto type = LLVM::LLVMFunctionType::get(
        LLVM::LLVMVoidType::get(builder.getContext()),
        {builder.getI64Type(), builder.getPointerType(), builder.getI32Type(),
         builder.getI64Type()});
    return recorder = FlatSymbolRefAttr::get(
               LLVM::LLVMFuncOp::create(builder, kStockRecorderName, type));
  }

  void finish() override {
    if (names.empty())
      return;
    std::string encoded;
    llvm::cantFail(llvm::collectGlobalObjectNameStrings(
        names, /*doCompression=*/false, encoded));
    retained.push_back(
        place(builder.addBytes("__md_profn", encoded), llvm::IPSK_name));
    if (numSites != 0)
      retained.push_back(place(
          builder.addZeroedWords("__md_profvn", numSites * kPoolWordsPerSite),
          llvm::IPSK_vnodes));

    // Pulls in the runtime, or fails the link where no profile would be
    // written.
    builder.setInsertionPointToEnd(builder.getModule().getBody());
    retained.push_back(LLVM::GlobalOp::create(
        builder, builder.getI32Type(), /*isConstant=*/false,
        LLVM::Linkage::External, llvm::getInstrProfRuntimeHookVarName(),
        Attribute()));
    retainAll();
  }

private:
  LLVM::GlobalOp place(LLVM::GlobalOp global, llvm::InstrProfSectKind kind) {
    global.setSection(
        llvm::getInstrProfSectionName(kind, triple.getObjectFormat()));
    return global;
  }

  LLVM::GlobalOp addList(const Twine &name, ArrayRef<Operation *> symbols) {
    LLVM::GlobalOp list =
        builder.open(name, LLVM::LLVMArrayType::get(builder.getPointerType(),
                                                    symbols.size()));
    builder.close(llvm::map_to_vector(symbols, [&](Operation *symbol) {
      return builder.getAddress(symbol);
    }));
    return list;
  }

  /// Keeps the optimizer and the linker from removing what only the runtime
  /// reads.
  void retainAll() {
    SmallVector<Operation *> lists;
    for (size_t start = 0; start < retained.size(); start += kMaxListLength)
      lists.push_back(addList(
          "__md_profu" + Twine(lists.size()),
          ArrayRef(retained).drop_front(start).take_front(kMaxListLength)));

    auto used = builder.getModule().lookupSymbol<LLVM::GlobalOp>("llvm.used");
    Block *initializer = used ? used.getInitializerBlock() : nullptr;
    auto oldType =
        used ? dyn_cast<LLVM::LLVMArrayType>(used.getGlobalType()) : nullptr;
    int64_t numOld = initializer && oldType ? oldType.getNumElements() : 0;
    if (used)
      used->remove();
    LLVM::GlobalOp extended = builder.open(
        "llvm.used", LLVM::LLVMArrayType::get(builder.getPointerType(),
                                              numOld + lists.size()));
    extended.setLinkage(LLVM::Linkage::Appending);
    extended.setSection("llvm.metadata");
    SmallVector<Value> elements;
    if (numOld != 0) {
      Block *block = builder.getInsertionBlock();
      Operation *end = initializer->getTerminator();
      block->getOperations().splice(block->end(), initializer->getOperations(),
                                    initializer->begin(), end->getIterator());
      for (int64_t index = 0; index < numOld; ++index)
        elements.push_back(
            LLVM::ExtractValueOp::create(builder, end->getOperand(0), index));
    }
    for (Operation *list : lists)
      elements.push_back(builder.getAddress(list));
    builder.close(elements);
    if (used)
      used->destroy();
  }

  GlobalBuilder builder;
  llvm::Triple triple;
  std::vector<std::string> names;
  SmallVector<Operation *> retained;
  uint64_t numSites = 0;
  FlatSymbolRefAttr recorder;
};
} // namespace

std::unique_ptr<Runtime> profile::createStockRuntime(ModuleOp module) {
  return std::make_unique<StockRuntime>(module);
}
