//===- SectionWriter.cpp - Writing the marks section ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ledger.h"
#include "SectionFormat.h"
#include "md/CodeGen/Marks/Section.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/BinaryFormat/COFF.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/MachO.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/IR/Constants.h"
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
#include "llvm/Support/LEB128.h"

#include <array>

using namespace llvm;
using namespace mlir::md::detail;
using mlir::md::Granularity;
using mlir::md::Mark;
using mlir::md::MarkSet;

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
  struct Entry {
    MCSymbol *label;
    Granularity granularity;
    MDNode *marks;
  };

  struct Chunk {
    /// The first label, from which offsets are counted.
    MCSymbol *base = nullptr;
    std::vector<Entry> entries;
  };

  MCSymbol *emitLabel();
  void addEntry(MCSymbol *label, Granularity granularity, MDNode *marks);

  /// Where the marks of `code` go; null if the format has no place for them.
  MCSection *getSection(const MCSection &code);
  void writeChunk(MCSection *place, const Chunk &chunk, StringRef function);

  AsmPrinter &printer;
  std::shared_ptr<Ledger> ledger;
  /// Set in a function of a module that has sites.
  const SiteTable *table = nullptr;
  /// A function that is split has code in several sections.
  SmallMapVector<MCSection *, Chunk, 1> chunks;
  /// In Mach-O, the label of the function's entry.
  MCSymbol *entryLabel = nullptr;
  const MachineBasicBlock *block = nullptr;
  MCSymbol *blockLabel = nullptr;
  SmallVector<MDNode *, 2> blockMarks;
  bool hasWarned = false;
};
} // namespace

MCSymbol *SectionWriter::emitLabel() {
  MCSymbol *label = printer.OutContext.createTempSymbol();
  printer.OutStreamer->emitLabel(label);
  return label;
}

void SectionWriter::addEntry(MCSymbol *label, Granularity granularity,
                             MDNode *marks) {
  Chunk &chunk = chunks[printer.OutStreamer->getCurrentSectionOnly()];
  if (!chunk.base)
    chunk.base = entryLabel ? entryLabel : block ? blockLabel : label;
  chunk.entries.push_back({label, granularity, marks});
}

void SectionWriter::beginFunction(const MachineFunction *function) {
  block = nullptr;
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
  entryLabel = isMachO && (table || marks) ? emitLabel() : nullptr;
  if (marks)
    addEntry(emitLabel(), Granularity::Function, marks);
}

void SectionWriter::beginInstruction(const MachineInstr *instruction) {
  if (!table || instruction->isMetaInstruction())
    return;
  MCSymbol *label = nullptr;
  // Any of a block's instructions may turn out to hold its marks.
  if (std::exchange(block, instruction->getParent()) !=
      instruction->getParent()) {
    label = blockLabel = emitLabel();
    blockMarks.clear();
  }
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
      if (isOfBlock)
        addEntry(blockLabel, Granularity::Block, set);
    }
  if (!marks.empty() && !label)
    label = emitLabel();
  for (MDNode *set : marks)
    addEntry(label, Granularity::Instruction, set);
}

namespace {
/// An unbuffered `raw_ostream` would make a virtual call for each byte.
struct Encoder {
  static constexpr size_t kMaxNumberSize = 10;

  void addNumber(uint64_t number) {
    std::array<uint8_t, kMaxNumberSize> buffer;
    bytes.append(buffer.data(),
                 buffer.data() + encodeULEB128(number, buffer.data()));
  }
  void addSigned(int64_t number) {
    std::array<uint8_t, kMaxNumberSize> buffer;
    bytes.append(buffer.data(),
                 buffer.data() + encodeSLEB128(number, buffer.data()));
  }
  void addText(StringRef text) {
    addNumber(text.size());
    bytes += text;
  }
  void addSet(const MarkSet &marks);
  void addSet(const MDNode &marks);

  SmallString<32> bytes;
};
} // namespace

void Encoder::addSet(const MarkSet &marks) {
  addNumber(marks.size());
  for (const Mark &mark : marks) {
    addText(mark.key);
    if (const auto *number = std::get_if<int64_t>(&mark.value)) {
      bytes.push_back(section::Integer);
      addSigned(*number);
    } else if (const auto *text = std::get_if<std::string>(&mark.value)) {
      bytes.push_back(section::Text);
      addText(*text);
    } else {
      bytes.push_back(section::NoValue);
    }
  }
}

void Encoder::addSet(const MDNode &marks) {
  // Most are one key with a number, and need no sorting and no copy.
  const auto *item = marks.getNumOperands() == 1
                         ? dyn_cast_if_present<MDNode>(marks.getOperand(0))
                         : nullptr;
  if (item && item->getNumOperands() == 2) {
    const auto *key = dyn_cast_if_present<MDString>(item->getOperand(0));
    const auto *value =
        mdconst::dyn_extract_or_null<ConstantInt>(item->getOperand(1));
    if (key && value && is_contained({32U, 64U}, value->getBitWidth())) {
      addNumber(1);
      addText(key->getString());
      bytes.push_back(section::Integer);
      return addSigned(value->getSExtValue());
    }
  }
  addSet(MarkSet::fromNode(&marks));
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

void SectionWriter::writeChunk(MCSection *place, const Chunk &chunk,
                               StringRef function) {
  const auto &[base, entries] = chunk;
  DenseMap<MDNode *, uint64_t> setNumbers(entries.size());
  Encoder sets, selectors;
  SmallVector<size_t> selectorEnds;
  for (const Entry &entry : entries) {
    auto [set, isNew] = setNumbers.try_emplace(entry.marks, setNumbers.size());
    if (isNew)
      sets.addSet(*entry.marks);
    selectors.addNumber(set->second << section::kGranularityBits |
                        static_cast<unsigned>(entry.granularity));
    selectorEnds.push_back(selectors.bytes.size());
  }
  Encoder body;
  body.addText(function);
  body.addNumber(setNumbers.size());
  body.bytes += sets.bytes;
  body.addNumber(entries.size());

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
  out.emitInt32(addressSize + body.bytes.size() +
                (kOffsetSize * entries.size()) + selectors.bytes.size());
  const MCExpr *origin = MCSymbolRefExpr::create(base, context);
  if (isCOFF)
    out.emitCOFFImgRel32(base, /*Offset=*/0);
  else if (start)
    out.emitValue(MCBinaryExpr::createSub(
                      origin, MCSymbolRefExpr::create(start, context), context),
                  addressSize);
  else
    out.emitValue(origin, addressSize);
  out.emitBytes(body.bytes);
  size_t begin = 0;
  for (auto [entry, end] : zip(entries, selectorEnds)) {
    out.emitAbsoluteSymbolDiff(entry.label, base, kOffsetSize);
    out.emitBytes(selectors.bytes.slice(std::exchange(begin, end), end));
  }
  out.popSection();
}

void SectionWriter::endFunction(const MachineFunction *function) {
  for (auto &[code, chunk] : chunks) {
    if (MCSection *place = getSection(*code))
      writeChunk(place, chunk, function->getName());
    else if (!std::exchange(hasWarned, true))
      function->getFunction().getContext().diagnose(
          DiagnosticInfoGeneric("marks reach the machine instructions, but "
                                "only ELF, Mach-O and COFF objects list them",
                                DS_Warning));
  }
  chunks.clear();
}

std::unique_ptr<AsmPrinterHandler>
mlir::md::detail::createSectionWriter(llvm::AsmPrinter &printer,
                                      std::shared_ptr<Ledger> ledger) {
  return std::make_unique<SectionWriter>(printer, std::move(ledger));
}
