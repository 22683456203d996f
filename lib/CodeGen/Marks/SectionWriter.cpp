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
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"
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

  void writeChunk(const MCSectionELF &code, const Chunk &chunk,
                  StringRef function);

  AsmPrinter &printer;
  std::shared_ptr<Ledger> ledger;
  /// Set in a function of a module that has sites.
  const SiteTable *table = nullptr;
  /// A function that is split has code in several sections.
  SmallMapVector<MCSection *, Chunk, 1> chunks;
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
    chunk.base = block ? blockLabel : label;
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
  if (MDNode *marks =
          function->getFunction().getMetadata(mlir::md::kMarkAttachment))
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

void SectionWriter::writeChunk(const MCSectionELF &code, const Chunk &chunk,
                               StringRef function) {
  const auto &[base, entries] = chunk;
  DenseMap<MDNode *, uint64_t> setNumbers(entries.size());
  Encoder sets, selectors;
  SmallVector<size_t> selectorEnds;
  for (const Entry &entry : entries) {
    auto [set, isNew] = setNumbers.try_emplace(entry.marks, setNumbers.size());
    if (isNew)
      sets.addSet(MarkSet::fromNode(entry.marks));
    selectors.addNumber(set->second << section::kGranularityBits |
                        static_cast<unsigned>(entry.granularity));
    selectorEnds.push_back(selectors.bytes.size());
  }
  Encoder body;
  body.addText(function);
  body.addNumber(setNumbers.size());
  body.bytes += sets.bytes;
  body.addNumber(entries.size());

  // It is not loaded, and the linker keeps it for as long as it keeps the code.
  MCStreamer &out = *printer.OutStreamer;
  out.pushSection();
  out.switchSection(printer.OutContext.getELFSection(
      mlir::md::kMarksSectionName, ELF::SHT_PROGBITS,
      ELF::SHF_LINK_ORDER | (code.getGroup() ? unsigned(ELF::SHF_GROUP) : 0),
      /*EntrySize=*/0, code.getGroup(), code.isComdat(), code.getUniqueID(),
      static_cast<const MCSymbolELF *>(code.getBeginSymbol())));
  constexpr unsigned kOffsetSize = 4;
  unsigned addressSize = printer.MAI->getCodePointerSize();
  out.emitBytes(section::kMagic);
  out.emitInt8(section::kVersion);
  out.emitInt8(!printer.MAI->isLittleEndian());
  out.emitInt8(addressSize);
  out.emitInt32(addressSize + body.bytes.size() +
                (kOffsetSize * entries.size()) + selectors.bytes.size());
  out.emitSymbolValue(base, addressSize);
  out.emitBytes(body.bytes);
  size_t begin = 0;
  for (auto [entry, end] : zip(entries, selectorEnds)) {
    out.emitAbsoluteSymbolDiff(entry.label, base, kOffsetSize);
    out.emitBytes(selectors.bytes.slice(std::exchange(begin, end), end));
  }
  out.popSection();
}

void SectionWriter::endFunction(const MachineFunction *function) {
  // PTX passes for ELF, and has no sections.
  bool isELF = printer.OutContext.getObjectFileType() == MCContext::IsELF &&
               !printer.OutContext.getTargetTriple().isNVPTX();
  for (auto &[code, chunk] : chunks) {
    if (isELF)
      writeChunk(static_cast<const MCSectionELF &>(*code), chunk,
                 function->getName());
    else if (!std::exchange(hasWarned, true))
      function->getFunction().getContext().diagnose(
          DiagnosticInfoGeneric("marks reach the machine instructions, but "
                                "only an ELF object lists them",
                                DS_Warning));
  }
  chunks.clear();
}

std::unique_ptr<AsmPrinterHandler>
mlir::md::detail::createSectionWriter(llvm::AsmPrinter &printer,
                                      std::shared_ptr<Ledger> ledger) {
  return std::make_unique<SectionWriter>(printer, std::move(ledger));
}
