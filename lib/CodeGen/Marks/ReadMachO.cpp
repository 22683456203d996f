//===- ReadMachO.cpp - The marks of a Mach-O file -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SectionFormat.h"
#include "SectionReader.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Object/MachO.h"

#include <set>

using namespace llvm;
using namespace llvm::object;
using namespace mlir::md::detail;
using namespace mlir::md::detail::section;

/// What a linker would add to each field, by its offset. A difference of two
/// addresses has a relocation for each. Unless that names a symbol, the field
/// has the address already.
static Error readRelocations(const MachOObjectFile &object, SectionRef section,
                             DenseMap<uint64_t, uint64_t> &addends) {
  for (const RelocationRef &relocation : section.relocations()) {
    MachO::any_relocation_info info =
        object.getRelocation(relocation.getRawDataRefImpl());
    if (object.isRelocationScattered(info) ||
        !object.getPlainRelocationExternal(info))
      continue;
    if (object.getPlainRelocationSymbolNum(info) >=
        object.getSymtabLoadCommand().nsyms)
      return rejectAsDamaged("a relocation names a symbol that is not there");
    uint64_t value = 0;
    if (Error error = relocation.getSymbol()->getValue().moveInto(value))
      return error;
    // The plain relocation has this number on all processors.
    bool adds =
        object.getAnyRelocationType(info) == MachO::GENERIC_RELOC_VANILLA;
    addends[object.getAnyRelocationAddress(info)] += adds ? value : -value;
  }
  return Error::success();
}

/// `address`, counted from the start of the section that has it.
static uint64_t getOffsetInSection(const MachOObjectFile &object,
                                   uint64_t address) {
  for (SectionRef section : object.sections())
    if (address - section.getAddress() < section.getSize())
      return address - section.getAddress();
  return address;
}

Error section::readMachO(const ObjectFile &file, std::vector<MarkedCode> &all) {
  const auto &object = cast<MachOObjectFile>(file);
  for (SectionRef section : object.sections()) {
    StringRef name, bytes;
    if (Error error = section.getName().moveInto(name))
      return error;
    if (name != kMachOName)
      continue;
    if (Error error = section.getContents().moveInto(bytes))
      return error;
    DenseMap<uint64_t, uint64_t> addends;
    if (object.isRelocatableObject())
      if (Error error = readRelocations(object, section, addends))
        return error;

    std::vector<uint64_t> entries;
    auto locate = [&](uint64_t offset, uint64_t stored) {
      uint64_t address = (section.getAddress() + offset + stored +
                          addends.lookup(offset + kHeaderSize)) &
                         maskTrailingOnes<uint64_t>(object.is64Bit() ? 64 : 32);
      entries.push_back(address);
      return object.isRelocatableObject() ? getOffsetInSection(object, address)
                                          : address;
    };
    std::vector<MarkedCode> chunks;
    if (Error error = parseChunks(bytes, locate, chunks))
      return error;
    // Of the copies of a weak function, the linker has kept the first.
    std::set<std::pair<uint64_t, std::string>> seen;
    for (auto [chunk, entry] : zip(chunks, entries))
      if (seen.emplace(entry, chunk.function).second)
        all.push_back(std::move(chunk));
  }
  return Error::success();
}
