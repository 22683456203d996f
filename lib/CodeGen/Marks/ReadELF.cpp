//===- ReadELF.cpp - The marks of an ELF file -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SectionReader.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Object/Decompressor.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Object/RelocationResolver.h"

#include <map>

using namespace llvm;
using namespace llvm::object;
using namespace mlir::md::detail;
using namespace mlir::md::detail::section;

/// Fills in an address or an offset, as a linker would.
static Error applyRelocation(const ELFObjectFileBase &object,
                             const RelocationRef &relocation,
                             std::string &bytes) {
  auto [isSupported, resolver] = getRelocationResolver(object);
  if (!isSupported || !isSupported(relocation.getType()))
    return rejectAsDamaged("it has a relocation of the unknown type " +
                           Twine(relocation.getType()));
  uint64_t symbolValue = 0;
  if (symbol_iterator symbol = relocation.getSymbol();
      symbol != object.symbol_end())
    if (Error error = symbol->getValue().moveInto(symbolValue))
      return error;

  // LLVM has no query for a relocation's width, but every target spells it out.
  SmallString<32> type;
  relocation.getTypeName(type);
  size_t width = type.ends_with("64") || type.str().contains("_64/") ? 8 : 4;
  uint64_t offset = relocation.getOffset();
  if (offset > bytes.size() || bytes.size() - offset < width)
    return reject(kTruncated);
  endianness order =
      object.isLittleEndian() ? endianness::little : endianness::big;
  char *field = bytes.data() + offset;
  uint64_t value =
      resolveRelocation(resolver, relocation, symbolValue,
                        width == 8 ? support::endian::read64(field, order)
                                   : support::endian::read32(field, order));
  if (width == 8)
    support::endian::write64(field, value, order);
  else
    support::endian::write32(field, value, order);
  return Error::success();
}

/// LLVM's iterator over relocations aborts on a damaged table.
template <typename ELFT>
static Error checkRelocations(const ELFObjectFile<ELFT> &object,
                              SectionRef section) {
  const ELFFile<ELFT> &file = object.getELFFile();
  const auto &header = *object.getSection(section.getRawDataRefImpl());
  if (Error error = file.getSection(header.sh_link).takeError())
    return error;
  if (header.sh_type == ELF::SHT_CREL)
    return file.crels(header).takeError();
  return header.sh_type == ELF::SHT_REL ? file.rels(header).takeError()
                                        : file.relas(header).takeError();
}

static Error checkRelocations(const ELFObjectFileBase &object,
                              SectionRef section) {
  return TypeSwitch<const ELFObjectFileBase *, Error>(&object)
      .Case<ELF32LEObjectFile, ELF32BEObjectFile, ELF64LEObjectFile,
            ELF64BEObjectFile>(
          [&](auto *typed) { return checkRelocations(*typed, section); });
}

static Error decompress(const ELFObjectFileBase &object, StringRef compressed,
                        std::string &bytes) {
  Expected<Decompressor> decompressor = Decompressor::create(
      mlir::md::kMarksSectionName, compressed, object.isLittleEndian(),
      object.getBytesInAddress() == 8);
  if (!decompressor)
    return reject("the marks section cannot be decompressed: " +
                  toString(decompressor.takeError()));
  // Neither zlib nor zstd does better, and a false size must not use up memory.
  constexpr uint64_t kMaxRatio = 1 << 15;
  if (decompressor->getDecompressedSize() >
      std::min<uint64_t>(compressed.size() * kMaxRatio, INT32_MAX))
    return rejectAsDamaged("its size before compression is too large");
  if (Error error = decompressor->resizeAndDecompress(bytes))
    return rejectAsDamaged(toString(std::move(error)));
  return Error::success();
}

/// The contents of each marks section, by its index.
static Error readSections(const ELFObjectFileBase &object,
                          std::map<uint64_t, std::string> &contents) {
  for (SectionRef section : object.sections()) {
    StringRef name, bytes;
    if (Error error = section.getName().moveInto(name))
      return error;
    if (name != mlir::md::kMarksSectionName)
      continue;
    if (Error error = section.getContents().moveInto(bytes))
      return error;
    std::string &plain = contents[section.getIndex()];
    if (!(ELFSectionRef(section).getFlags() & ELF::SHF_COMPRESSED))
      plain = bytes;
    else if (Error error = decompress(object, bytes, plain))
      return error;
  }
  if (!object.isRelocatableObject())
    return Error::success();
  for (SectionRef section : object.sections()) {
    Expected<section_iterator> target = section.getRelocatedSection();
    if (!target)
      return target.takeError();
    if (*target == object.section_end() ||
        !contents.count((*target)->getIndex()))
      continue;
    if (Error error = checkRelocations(object, section))
      return error;
    for (const RelocationRef &relocation : section.relocations())
      if (Error error = applyRelocation(object, relocation,
                                        contents[(*target)->getIndex()]))
        return error;
  }
  return Error::success();
}

Error section::readELF(const ObjectFile &file, std::vector<MarkedCode> &all) {
  std::map<uint64_t, std::string> contents;
  if (Error error = readSections(cast<ELFObjectFileBase>(file), contents))
    return error;
  auto asStored = [](uint64_t, uint64_t address) { return address; };
  for (const std::string &bytes : make_second_range(contents))
    if (Error error = parseChunks(bytes, asStored, all))
      return error;
  return Error::success();
}
