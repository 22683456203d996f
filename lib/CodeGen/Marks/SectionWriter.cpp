//===- SectionWriter.cpp - Writing the marks section ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ChunkWriter.h"
#include "Ledger.h"
#include "md/Support/Capabilities.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbol.h"

using namespace llvm;
using namespace mlir::md::detail;
using mlir::md::Granularity;
using section::Position;

namespace {
class SectionWriter : public AsmPrinterHandler {
public:
  SectionWriter(AsmPrinter &printer, std::shared_ptr<Ledger> ledger)
      : printer(printer), ledger(std::move(ledger)) {}

  void beginFunction(const MachineFunction *machineFunction) override;
  void beginInstruction(const MachineInstr *instruction) override;
  void endFunction(const MachineFunction *) override {}
  /// Chunks are written last: between two functions, LLVM would push all the
  /// code for it out of the cache.
  void endModule() override;

private:
  /// A `Position`, flat to save its padding, and the site that is there.
  struct Entry {
    MCSymbol *label;
    uint32_t distance;
    SiteID site;
  };
  /// A function that is split has code in several sections, and a chunk for
  /// each.
  struct Chunk {
    const Function *function;
    MCSection *code;
    /// The label from which offsets are counted.
    MCSymbol *base;
    /// Its entries go from here to the next chunk's.
    size_t firstEntry;
    /// Those of the function, and where it starts.
    MDNode *marks = nullptr;
    Position start = {};
  };

  Position getPosition();
  /// The chunk for the code that is being printed.
  Chunk &getChunk(Position first);
  bool writeChunk(section::ChunkWriter &writer, const Chunk &chunk,
                  ArrayRef<Entry> listed);

  AsmPrinter &printer;
  std::shared_ptr<Ledger> ledger;
  SmallVector<Entry, 0> entries;
  SmallVector<Chunk, 0> chunks;

  /// Set in a function of a module that has sites.
  const SiteTable *table = nullptr;
  const Function *function = nullptr;
  /// In Mach-O, the label of the function's entry.
  MCSymbol *entryLabel = nullptr;
  MCSymbol *lastLabel = nullptr;
  const MachineBasicBlock *block = nullptr;
  Position blockStart;
  SmallVector<MDNode *, 2> blockMarks;
};
} // namespace

Position SectionWriter::getPosition() {
  if (lastLabel)
    if (std::optional<uint64_t> distance = mlir::md::compat::getFixedDistance(
            *printer.OutStreamer, *lastLabel))
      return {lastLabel, static_cast<uint32_t>(*distance)};
  lastLabel = printer.OutContext.createTempSymbol();
  printer.OutStreamer->emitLabel(lastLabel);
  return {lastLabel};
}

SectionWriter::Chunk &SectionWriter::getChunk(Position first) {
  MCSection *code = printer.OutStreamer->getCurrentSectionOnly();
  if (chunks.empty() || chunks.back().code != code ||
      chunks.back().function != function)
    chunks.push_back({function, code, entryLabel ? entryLabel : first.label,
                      entries.size()});
  return chunks.back();
}

void SectionWriter::beginFunction(const MachineFunction *machineFunction) {
  function = &machineFunction->getFunction();
  block = nullptr;
  lastLabel = nullptr;
  if (auto watcher = ledger->watchers.find(machineFunction);
      watcher != ledger->watchers.end()) {
    watcher->second->stop();
    ledger->watchers.erase(watcher);
  }
  table = ledger->table->size() != 0 ? &*ledger->table : nullptr;
  MDNode *marks = function->getMetadata(mlir::md::kMarkAttachment);
  // Mach-O's linkers keep the chunks of all copies of a weak function. Having
  // one address, they can be told from those of others.
  bool isMachO = printer.OutContext.getObjectFileType() == MCContext::IsMachO;
  entryLabel = isMachO && (table || marks) ? getPosition().label : nullptr;
  if (!marks)
    return;
  Position start = getPosition();
  Chunk &chunk = getChunk(start);
  chunk.marks = marks;
  chunk.start = start;
}

void SectionWriter::beginInstruction(const MachineInstr *instruction) {
  if (!table || instruction->isMetaInstruction())
    return;
  Position here;
  // Any of a block's instructions may turn out to hold its marks.
  if (block != instruction->getParent()) {
    block = instruction->getParent();
    here = blockStart = getPosition();
    blockMarks.clear();
  }
  if (!instruction->isBundled() && !SiteTable::mayHaveSites(*instruction))
    return;
  SmallVector<MDNode *, 2> marks;
  MachineBasicBlock::const_instr_iterator first = instruction->getIterator();
  for (const MachineInstr &member : make_range(first, getBundleEnd(first)))
    for (SiteID id : table->getSites(member)) {
      ledger->noteSurvival(id, Phase::Emission);
      MDNode *set = table->getMarks(id);
      bool isOfBlock = table->getKind(id) == SiteKind::Block;
      if (is_contained(isOfBlock ? blockMarks : marks, set))
        continue;
      (isOfBlock ? blockMarks : marks).push_back(set);
      if (!isOfBlock && !here.label)
        here = getPosition();
      getChunk(blockStart);
      auto [label, distance] = isOfBlock ? blockStart : here;
      entries.push_back({label, distance, id});
    }
}

bool SectionWriter::writeChunk(section::ChunkWriter &writer, const Chunk &chunk,
                               ArrayRef<Entry> listed) {
  if (!writer.begin(*chunk.code, chunk.base))
    return false;
  if (chunk.marks)
    writer.addEntry(chunk.start, Granularity::Function, chunk.marks);
  for (auto [label, distance, site] : listed) {
    section::NumberedSet numbered;
    if (site < ledger->entries.size())
      numbered = {ledger->entries[site].key, ledger->entries[site].number};
    writer.addEntry({label, distance},
                    table->getKind(site) == SiteKind::Block
                        ? Granularity::Block
                        : Granularity::Instruction,
                    table->getMarks(site), numbered);
  }
  writer.finish(chunk.function->getName());
  return true;
}

void SectionWriter::endModule() {
  section::ChunkWriter writer(printer);
  for (auto [index, chunk] : enumerate(chunks)) {
    size_t end = index + 1 < chunks.size() ? chunks[index + 1].firstEntry
                                           : entries.size();
    if (writeChunk(
            writer, chunk,
            ArrayRef(entries).take_front(end).drop_front(chunk.firstEntry)))
      continue;
    chunk.function->getContext().diagnose(
        DiagnosticInfoGeneric("marks reach the machine instructions, but "
                              "only ELF, Mach-O and COFF objects list them",
                              DS_Warning));
    break;
  }
  // The printer may be given another module.
  chunks.clear();
  entries.clear();
}

std::unique_ptr<AsmPrinterHandler>
mlir::md::detail::createSectionWriter(llvm::AsmPrinter &printer,
                                      std::shared_ptr<Ledger> ledger) {
  return std::make_unique<SectionWriter>(printer, std::move(ledger));
}
