//===- SectionWriter.cpp - Writing the marks section ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ledger.h"
#include "SectionFormat.h"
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

  void beginFunction(const MachineFunction *function) override;
  void beginInstruction(const MachineInstr *instruction) override;
  void endFunction(const MachineFunction *function) override;
  void endModule() override {}

private:
  /// Some bytes after a label, whatever the assembler relaxes.
  struct Position {
    MCSymbol *label = nullptr;
    uint64_t distance = 0;
  };

  struct Entry {
    Position position;
    Granularity granularity;
    /// None for a function.
    std::optional<SiteID> site;
    MDNode *marks;
  };

  struct Chunk {
    MCSection *code;
    /// The label from which offsets are counted.
    MCSymbol *base;
    /// Its entries go from here to the next chunk's.
    size_t firstEntry;
  };

  Position getPosition();
  void addEntry(const Entry &entry);

  /// Where the marks of `code` go; null if the format has no place for them.
  MCSection *getSection(const MCSection &code);
  void writeChunk(MCSection *place, MCSymbol *base, ArrayRef<Entry> listed,
                  StringRef function);

  AsmPrinter &printer;
  std::shared_ptr<Ledger> ledger;
  /// Set in a function of a module that has sites.
  const SiteTable *table = nullptr;
  /// A function that is split has code in several sections.
  SmallVector<Chunk, 1> chunks;
  std::vector<Entry> entries;
  /// In Mach-O, the label of the function's entry.
  MCSymbol *entryLabel = nullptr;
  MCSymbol *lastLabel = nullptr;
  const MachineBasicBlock *block = nullptr;
  Position blockStart;
  SmallVector<MDNode *, 2> blockMarks;
  bool hasWarned = false;
  /// For `writeChunk`, which need not allocate them each time.
  DenseMap<MDNode *, unsigned> setNumbers;
  Encoder head, sets, selectors;
};
} // namespace

SectionWriter::Position SectionWriter::getPosition() {
  if (lastLabel)
    if (std::optional<uint64_t> distance = mlir::md::compat::getFixedDistance(
            *printer.OutStreamer, *lastLabel))
      return {lastLabel, *distance};
  lastLabel = printer.OutContext.createTempSymbol();
  printer.OutStreamer->emitLabel(lastLabel);
  return {lastLabel};
}

void SectionWriter::addEntry(const Entry &entry) {
  MCSection *code = printer.OutStreamer->getCurrentSectionOnly();
  if (chunks.empty() || chunks.back().code != code) {
    MCSymbol *first = (block ? blockStart : entry.position).label;
    chunks.push_back({code, entryLabel ? entryLabel : first, entries.size()});
  }
  entries.push_back(entry);
}

void SectionWriter::beginFunction(const MachineFunction *function) {
  block = nullptr;
  lastLabel = nullptr;
  if (auto watcher = ledger->watchers.find(function);
      watcher != ledger->watchers.end()) {
    watcher->second->stop();
    ledger->watchers.erase(watcher);
  }
  table = ledger->table->size() != 0 ? &*ledger->table : nullptr;
  MDNode *marks =
      function->getFunction().getMetadata(mlir::md::kMarkAttachment);
  // Mach-O's linkers keep the chunks of all copies of a weak function. Having
  // one address, they can be told from those of others.
  bool isMachO = printer.OutContext.getObjectFileType() == MCContext::IsMachO;
  entryLabel = isMachO && (table || marks) ? getPosition().label : nullptr;
  if (marks)
    addEntry({getPosition(), Granularity::Function, std::nullopt, marks});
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
      if (isOfBlock) {
        addEntry({blockStart, Granularity::Block, id, set});
        continue;
      }
      if (!here.label)
        here = getPosition();
      addEntry({here, Granularity::Instruction, id, set});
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

void SectionWriter::writeChunk(MCSection *place, MCSymbol *base,
                               ArrayRef<Entry> listed, StringRef function) {
  setNumbers.clear();
  for (Encoder *encoder : {&head, &sets, &selectors})
    encoder->bytes.clear();
  // The offsets that the assembler is to put between the selectors.
  SmallVector<std::pair<size_t, Position>, 16> offsets;
  Position last = {base};
  for (const auto &[position, granularity, site, marks] : listed) {
    auto [set, isNew] = setNumbers.try_emplace(marks, setNumbers.size());
    StringRef encoded = site ? ledger->getEncodedSet(*site) : StringRef();
    if (isNew && !encoded.empty())
      sets.bytes += encoded;
    else if (isNew)
      sets.addSet(*marks);
    bool isNear =
        position.label == last.label && position.distance >= last.distance;
    selectors.addNumber(
        uint64_t(set->second) << (section::kGranularityBits + 1) |
        (isNear ? section::kNear : 0) | static_cast<unsigned>(granularity));
    if (isNear)
      selectors.addNumber(position.distance - last.distance);
    else
      offsets.emplace_back(selectors.bytes.size(), position);
    last = position;
  }
  head.addText(function);
  head.addNumber(setNumbers.size());
  sets.addNumber(listed.size());

  MCStreamer &out = *printer.OutStreamer;
  MCContext &context = printer.OutContext;
  out.pushSection();
  out.switchSection(place);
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
        MCSymbolRefExpr::create(position.label, context), origin, context);
    if (position.distance != 0)
      offset = MCBinaryExpr::createAdd(
          offset, MCConstantExpr::create(int64_t(position.distance), context),
          context);
    out.emitValue(offset, kOffsetSize);
  }
  out.emitBytes(selectors.bytes.substr(begin));
  out.popSection();
}

void SectionWriter::endFunction(const MachineFunction *function) {
  for (auto [index, chunk] : enumerate(chunks)) {
    size_t end = index + 1 < chunks.size() ? chunks[index + 1].firstEntry
                                           : entries.size();
    if (MCSection *place = getSection(*chunk.code))
      writeChunk(place, chunk.base,
                 ArrayRef(entries).take_front(end).drop_front(chunk.firstEntry),
                 function->getName());
    else if (!std::exchange(hasWarned, true))
      function->getFunction().getContext().diagnose(
          DiagnosticInfoGeneric("marks reach the machine instructions, but "
                                "only ELF, Mach-O and COFF objects list them",
                                DS_Warning));
  }
  chunks.clear();
  entries.clear();
}

std::unique_ptr<AsmPrinterHandler>
mlir::md::detail::createSectionWriter(llvm::AsmPrinter &printer,
                                      std::shared_ptr<Ledger> ledger) {
  return std::make_unique<SectionWriter>(printer, std::move(ledger));
}
