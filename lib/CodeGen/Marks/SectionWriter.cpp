//===- SectionWriter.cpp - Writing the marks section ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ledger.h"
#include "SectionEncoder.h"
#include "md/CodeGen/Marks/Section.h"
#include "md/Support/Capabilities.h"
#include "llvm/BinaryFormat/COFF.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/MachO.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSectionCOFF.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSectionMachO.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbolELF.h"

using namespace llvm;
using namespace mlir::md::detail;
using mlir::md::Granularity;
using section::Encoder;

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
  /// Some bytes after one of `labels`, whatever the assembler relaxes.
  struct Position {
    unsigned label = 0;
    uint32_t distance = 0;
  };
  struct Entry {
    Position position;
    SiteID site;
  };
  /// A function that is split has code in several sections, and a chunk for
  /// each.
  struct Chunk {
    const Function *function;
    MCSection *code;
    /// The label from which offsets are counted.
    unsigned base;
    /// Its entries go from here to the next chunk's.
    size_t firstEntry;
    /// Those of the function, and where it starts.
    MDNode *marks = nullptr;
    Position start = {};
  };

  Position getPosition();
  /// The chunk for the code that is being printed.
  Chunk &getChunk(Position first);
  /// Where the marks of `code` go; null if the format has no place for them.
  MCSection *getSection(const MCSection &code);
  void encodeEntry(Position position, Granularity granularity, MDNode *marks,
                   section::NumberedSet numbered);
  void encodeChunk(const Chunk &chunk, ArrayRef<Entry> listed);
  void writeChunk(MCSymbol *base);

  AsmPrinter &printer;
  std::shared_ptr<Ledger> ledger;
  SmallVector<MCSymbol *, 0> labels;
  SmallVector<Entry, 0> entries;
  SmallVector<Chunk, 0> chunks;

  /// Set in a function of a module that has sites.
  const SiteTable *table = nullptr;
  const Function *function = nullptr;
  /// In Mach-O, the label of the function's entry.
  std::optional<unsigned> entryLabel;
  MCSymbol *lastLabel = nullptr;
  const MachineBasicBlock *block = nullptr;
  Position blockStart;
  SmallVector<MDNode *, 2> blockMarks;

  /// The chunk that is being written.
  DenseMap<MDNode *, unsigned> setNumbers;
  Encoder head, sets, selectors;
  Position lastEncoded;
  /// The offsets that the assembler is to put between the selectors.
  SmallVector<std::pair<size_t, Position>, 0> offsets;
};
} // namespace

SectionWriter::Position SectionWriter::getPosition() {
  std::optional<uint64_t> distance;
  if (lastLabel)
    distance =
        mlir::md::compat::getFixedDistance(*printer.OutStreamer, *lastLabel);
  if (!distance) {
    lastLabel = labels.emplace_back(printer.OutContext.createTempSymbol());
    printer.OutStreamer->emitLabel(lastLabel);
  }
  return {static_cast<unsigned>(labels.size() - 1),
          static_cast<uint32_t>(distance.value_or(0))};
}

SectionWriter::Chunk &SectionWriter::getChunk(Position first) {
  MCSection *code = printer.OutStreamer->getCurrentSectionOnly();
  if (chunks.empty() || chunks.back().code != code ||
      chunks.back().function != function)
    chunks.push_back(
        {function, code, entryLabel.value_or(first.label), entries.size()});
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
  entryLabel.reset();
  if (isMachO && (table || marks))
    entryLabel = getPosition().label;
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
  std::optional<Position> here;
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
      if (!isOfBlock && !here)
        here = getPosition();
      getChunk(blockStart);
      entries.push_back({isOfBlock ? blockStart : *here, id});
    }
}

/// In each format, the linker keeps a chunk for as long as it keeps the code.
MCSection *SectionWriter::getSection(const MCSection &code) {
  MCContext &context = printer.OutContext;
  switch (context.getObjectFileType()) {
  case MCContext::IsELF: {
    // PTX passes for ELF, and has no sections.
    if (context.getTargetTriple().isNVPTX())
      return nullptr;
    const auto &text = static_cast<const MCSectionELF &>(code);
    return context.getELFSection(
        mlir::md::kMarksSectionName, ELF::SHT_PROGBITS,
        ELF::SHF_LINK_ORDER | (text.getGroup() ? unsigned(ELF::SHF_GROUP) : 0),
        /*EntrySize=*/0, text.getGroup(), text.isComdat(), text.getUniqueID(),
        static_cast<const MCSymbolELF *>(text.getBeginSymbol()));
  }
  case MCContext::IsCOFF:
    return context.getAssociativeCOFFSection(
        context.getCOFFSection(section::kCOFFName,
                               COFF::IMAGE_SCN_CNT_INITIALIZED_DATA |
                                   COFF::IMAGE_SCN_MEM_READ |
                                   COFF::IMAGE_SCN_MEM_DISCARDABLE),
        static_cast<const MCSectionCOFF &>(code).getCOMDATSymbol());
  case MCContext::IsMachO:
    return context.getMachOSection(section::kMachOSegment, section::kMachOName,
                                   MachO::S_ATTR_LIVE_SUPPORT,
                                   SectionKind::getReadOnly());
  default:
    return nullptr;
  }
}

void SectionWriter::encodeEntry(Position position, Granularity granularity,
                                MDNode *marks, section::NumberedSet numbered) {
  auto [set, isNew] = setNumbers.try_emplace(marks, setNumbers.size());
  if (isNew && numbered.key)
    sets.addSet(numbered);
  else if (isNew)
    sets.addSet(*marks);
  bool isNear = position.label == lastEncoded.label &&
                position.distance >= lastEncoded.distance;
  selectors.addNumber(uint64_t(set->second) << (section::kGranularityBits + 1) |
                      (isNear ? section::kNear : 0) |
                      static_cast<unsigned>(granularity));
  if (isNear)
    selectors.addNumber(position.distance - lastEncoded.distance);
  else
    offsets.emplace_back(selectors.bytes.size(), position);
  lastEncoded = position;
}

void SectionWriter::encodeChunk(const Chunk &chunk, ArrayRef<Entry> listed) {
  setNumbers.clear();
  offsets.clear();
  for (Encoder *encoder : {&head, &sets, &selectors})
    encoder->clear();
  lastEncoded = {chunk.base};
  if (chunk.marks)
    encodeEntry(chunk.start, Granularity::Function, chunk.marks, {});
  for (auto [position, site] : listed) {
    section::NumberedSet numbered;
    if (site < ledger->entries.size())
      numbered = {ledger->entries[site].key, ledger->entries[site].number};
    encodeEntry(position,
                table->getKind(site) == SiteKind::Block
                    ? Granularity::Block
                    : Granularity::Instruction,
                table->getMarks(site), numbered);
  }
  head.addText(chunk.function->getName());
  head.addNumber(setNumbers.size());
  sets.addNumber(listed.size() + (chunk.marks ? 1 : 0));
}

void SectionWriter::writeChunk(MCSymbol *base) {
  MCStreamer &out = *printer.OutStreamer;
  MCContext &context = printer.OutContext;
  bool isCOFF = context.getObjectFileType() == MCContext::IsCOFF;
  constexpr unsigned kOffsetSize = 4;
  unsigned addressSize = isCOFF ? 4 : printer.MAI->getCodePointerSize();
  // A symbol makes the chunk an atom, which Mach-O's linkers can drop.
  MCSymbol *start = nullptr;
  if (context.getObjectFileType() == MCContext::IsMachO) {
    start = context.createLinkerPrivateSymbol("md_marks");
    out.emitLabel(start);
  }
  out.emitBytes(section::kMagic);
  out.emitInt8(section::kVersion);
  out.emitInt8(!printer.MAI->isLittleEndian());
  out.emitInt8(addressSize);
  out.emitInt32(addressSize + head.bytes.size() + sets.bytes.size() +
                selectors.bytes.size() + (kOffsetSize * offsets.size()));
  const MCExpr *origin = MCSymbolRefExpr::create(base, context);
  if (isCOFF)
    out.emitCOFFImgRel32(base, /*Offset=*/0);
  else if (start)
    out.emitValue(MCBinaryExpr::createSub(
                      origin, MCSymbolRefExpr::create(start, context), context),
                  addressSize);
  else
    out.emitValue(origin, addressSize);
  out.emitBytes(head.bytes);
  out.emitBytes(sets.bytes);
  size_t begin = 0;
  for (auto [end, position] : offsets) {
    out.emitBytes(selectors.bytes.slice(std::exchange(begin, end), end));
    const MCExpr *offset = MCBinaryExpr::createSub(
        MCSymbolRefExpr::create(labels[position.label], context), origin,
        context);
    if (position.distance != 0)
      offset = MCBinaryExpr::createAdd(
          offset, MCConstantExpr::create(position.distance, context), context);
    out.emitValue(offset, kOffsetSize);
  }
  out.emitBytes(selectors.bytes.substr(begin));
}

void SectionWriter::endModule() {
  MCStreamer &out = *printer.OutStreamer;
  out.pushSection();
  const MCSection *code = nullptr;
  for (auto [index, chunk] : enumerate(chunks)) {
    if (std::exchange(code, chunk.code) != chunk.code) {
      MCSection *place = getSection(*code);
      if (!place) {
        chunk.function->getContext().diagnose(
            DiagnosticInfoGeneric("marks reach the machine instructions, but "
                                  "only ELF, Mach-O and COFF objects list them",
                                  DS_Warning));
        break;
      }
      out.switchSection(place);
    }
    size_t end = index + 1 < chunks.size() ? chunks[index + 1].firstEntry
                                           : entries.size();
    encodeChunk(chunk,
                ArrayRef(entries).take_front(end).drop_front(chunk.firstEntry));
    writeChunk(labels[chunk.base]);
  }
  out.popSection();
}

std::unique_ptr<AsmPrinterHandler>
mlir::md::detail::createSectionWriter(llvm::AsmPrinter &printer,
                                      std::shared_ptr<Ledger> ledger) {
  return std::make_unique<SectionWriter>(printer, std::move(ledger));
}
