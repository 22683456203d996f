//===- ReadCOFF.cpp - The marks of a COFF object or image -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SectionFormat.h"
#include "SectionReader.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Object/COFF.h"

using namespace llvm;
using namespace llvm::object;
using namespace mlir::md::detail;
using namespace mlir::md::detail::section;

Error section::readCOFF(const ObjectFile &file, std::vector<MarkedCode> &all) {
  const auto &object = cast<COFFObjectFile>(file);
  for (SectionRef section : object.sections()) {
    StringRef name, bytes;
    if (Error error = section.getName().moveInto(name))
      return error;
    if (name != kCOFFName)
      continue;
    if (Error error = section.getContents().moveInto(bytes))
      return error;

    // By the offset of a field: where in its section the symbol for it is.
    DenseMap<uint64_t, uint64_t> symbols;
    const coff_section *header = object.getCOFFSection(section);
    // The list is null if it is not within the file.
    ArrayRef<coff_relocation> relocations = object.getRelocations(header);
    if (!relocations.empty() && !relocations.data())
      return rejectAsDamaged("its relocations are not in the file");
    for (const coff_relocation &relocation : relocations) {
      Expected<COFFSymbolRef> symbol =
          object.getSymbol(relocation.SymbolTableIndex);
      if (!symbol)
        return rejectAsDamaged(toString(symbol.takeError()));
      symbols[relocation.VirtualAddress] = symbol->getValue();
    }
    auto locate = [&](uint64_t offset, uint64_t stored) {
      // The linker sets the low bit of an address of Thumb code.
      if (object.getMachine() == COFF::IMAGE_FILE_MACHINE_ARMNT)
        stored &= ~uint64_t(1);
      return object.getImageBase() + symbols.lookup(offset + kHeaderSize) +
             stored;
    };
    if (Error error = parseChunks(bytes, locate, all))
      return error;
  }
  return Error::success();
}
