//===- ChunkWriter.cpp - Write the chunks of the marks section ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ChunkWriter.h"

#include "md/CodeGen/Marks/Section.h"
#include "llvm/BinaryFormat/COFF.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/MachO.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSectionCOFF.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSectionMachO.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbolELF.h"

using namespace llvm;
using namespace mlir::md::detail::section;

/// Where the marks of `code` go, or null. In each format, the linker keeps a
/// chunk for as long as it keeps the code.
static MCSection *getSection(const MCSection &code, MCContext &context) {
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
        context.getCOFFSection(kCOFFName, COFF::IMAGE_SCN_CNT_INITIALIZED_DATA |
                                              COFF::IMAGE_SCN_MEM_READ |
                                              COFF::IMAGE_SCN_MEM_DISCARDABLE),
        static_cast<const MCSectionCOFF &>(code).getCOMDATSymbol());
  case MCContext::IsMachO:
    return context.getMachOSection(kMachOSegment, kMachOName,
                                   MachO::S_ATTR_LIVE_SUPPORT,
                                   SectionKind::getReadOnly());
  default:
    return nullptr;
  }
}

ChunkWriter::~ChunkWriter() {
  // Even with no change of section, this would put a directive into PTX.
  if (lastCode)
    printer.OutStreamer->popSection();
}

bool ChunkWriter::begin(const MCSection &code, MCSymbol *label) {
  if (&code != lastCode) {
    MCSection *place = getSection(code, printer.OutContext);
    if (!place)
      return false;
    if (!lastCode)
      printer.OutStreamer->pushSection();
    printer.OutStreamer->switchSection(place);
    lastCode = &code;
  }
  base = label;
  last = {label};
  numEntries = 0;
  setNumbers.clear();
  offsets.clear();
  for (Encoder *encoder : {&head, &sets, &selectors})
    encoder->clear();
  return true;
}

void ChunkWriter::addEntry(Position position, Granularity granularity,
                           MDNode *marks, NumberedSet numbered) {
  auto [set, isNew] = setNumbers.try_emplace(marks, setNumbers.size());
  if (isNew && numbered.key)
    sets.addSet(numbered);
  else if (isNew)
    sets.addSet(*marks);
  bool isNear =
      position.label == last.label && position.distance >= last.distance;
  selectors.addNumber(uint64_t(set->second) << (kGranularityBits + 1) |
                      (isNear ? kNear : 0) |
                      static_cast<unsigned>(granularity));
  if (isNear)
    selectors.addNumber(position.distance - last.distance);
  else
    offsets.emplace_back(selectors.bytes.size(), position);
  last = position;
  ++numEntries;
}

void ChunkWriter::finish(StringRef function) {
  head.addText(function);
  head.addNumber(setNumbers.size());
  sets.addNumber(numEntries);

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
  out.emitBytes(kMagic);
  out.emitInt8(kVersion);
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
          offset, MCConstantExpr::create(position.distance, context), context);
    out.emitValue(offset, kOffsetSize);
  }
  out.emitBytes(selectors.bytes.substr(begin));
}
