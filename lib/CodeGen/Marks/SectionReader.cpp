//===- SectionReader.cpp - Reading the marks section ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SectionFormat.h"
#include "md/CodeGen/Marks/Section.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Decompressor.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Object/RelocationResolver.h"
#include "llvm/Support/DataExtractor.h"

#include <map>

using namespace llvm;
using namespace llvm::object;
using namespace mlir::md::detail;
using mlir::md::Granularity;
using mlir::md::Mark;
using mlir::md::MarkedCode;

static constexpr StringLiteral kTruncated = "the marks section is truncated";

static Error reject(const Twine &message) { return createStringError(message); }

static Error rejectAsDamaged(const Twine &fault) {
  return reject("the marks section is damaged: " + fault);
}

namespace {
/// Parses what follows a chunk's header. A read past the end gives zero, and
/// ends every loop.
class ChunkParser {
public:
  explicit ChunkParser(DataExtractor data) : data(data) {}

  Error parse(MarkedCode &code) {
    Error fault = parseFields(code);
    if (Error overrun = cursor.takeError()) {
      consumeError(std::move(fault));
      return rejectAsDamaged(toString(std::move(overrun)));
    }
    return fault;
  }

private:
  std::string readText() {
    return data.getBytes(cursor, data.getULEB128(cursor)).str();
  }
  Error parseSet(MarkedCode &code);
  Error parseFields(MarkedCode &code);

  DataExtractor data;
  DataExtractor::Cursor cursor{0};
};
} // namespace

Error ChunkParser::parseSet(MarkedCode &code) {
  SmallVector<Mark, 1> marks;
  for (uint64_t count = data.getULEB128(cursor); count && cursor; --count) {
    Mark &mark = marks.emplace_back(Mark{readText()});
    unsigned tag = data.getU8(cursor);
    if (tag == section::Integer)
      mark.value = data.getSLEB128(cursor);
    else if (tag == section::Text)
      mark.value = readText();
    else if (tag != section::NoValue)
      return rejectAsDamaged("a value has the unknown type " + Twine(tag));
  }
  code.sets.emplace_back(std::move(marks));
  return Error::success();
}

Error ChunkParser::parseFields(MarkedCode &code) {
  uint64_t base = data.getAddress(cursor);
  code.function = readText();
  for (uint64_t count = data.getULEB128(cursor); count && cursor; --count)
    if (Error error = parseSet(code))
      return error;
  for (uint64_t count = data.getULEB128(cursor); count && cursor; --count) {
    uint64_t address = base + data.getU32(cursor);
    uint64_t selector = data.getULEB128(cursor);
    uint64_t set = selector >> section::kGranularityBits;
    auto granularity = static_cast<Granularity>(
        selector & maskTrailingOnes<uint64_t>(section::kGranularityBits));
    if (set >= code.sets.size() || granularity > Granularity::Function)
      return rejectAsDamaged("an entry names marks that are not there");
    code.entries.push_back({address, granularity, static_cast<size_t>(set)});
  }
  if (!data.eof(cursor))
    return rejectAsDamaged("a function's marks end before their stated size");
  return Error::success();
}

Expected<std::vector<MarkedCode>> mlir::md::parseMarksSection(StringRef bytes) {
  constexpr size_t kRestOfHeader = 7;
  std::vector<MarkedCode> all;
  while (!bytes.empty()) {
    if (!bytes.consume_front(section::kMagic))
      return reject(section::kMagic.starts_with(bytes)
                        ? kTruncated
                        : "the marks section holds something other than marks");
    if (bytes.size() < kRestOfHeader)
      return reject(kTruncated);
    const uint8_t *header = bytes.bytes_begin();
    unsigned version = header[0], isBigEndian = header[1],
             addressSize = header[2];
    if (version != section::kVersion)
      return reject("the marks section has version " + Twine(version) +
                    ", but this release reads only version " +
                    Twine(section::kVersion));
    if (isBigEndian > 1 || !is_contained({2U, 4U, 8U}, addressSize))
      return rejectAsDamaged("it has no valid byte order and address size");
    uint32_t size = support::endian::read32(
        header + 3, isBigEndian ? endianness::big : endianness::little);
    bytes = bytes.drop_front(kRestOfHeader);
    if (bytes.size() < size)
      return reject(kTruncated);
    DataExtractor data(bytes.take_front(size), !isBigEndian, addressSize);
    if (Error error = ChunkParser(data).parse(all.emplace_back()))
      return error;
    bytes = bytes.drop_front(size);
  }
  return all;
}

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

Expected<std::vector<MarkedCode>> mlir::md::readMarks(MemoryBufferRef file) {
  if (file.getBufferSize() == 0)
    return reject("the file is empty");
  if (identify_magic(file.getBuffer()) == file_magic::archive)
    return reject("this is an archive; name one of its objects");
  if (!file.getBuffer().starts_with(ELF::ElfMagic))
    return reject("this is not an ELF object, executable or shared library");
  Expected<std::unique_ptr<ObjectFile>> object =
      ObjectFile::createELFObjectFile(file);
  if (!object)
    return reject("the ELF file is truncated or damaged: " +
                  toString(object.takeError()));
  std::map<uint64_t, std::string> contents;
  if (Error error = readSections(cast<ELFObjectFileBase>(**object), contents))
    return error;

  std::vector<MarkedCode> all;
  for (const std::string &bytes : make_second_range(contents)) {
    Expected<std::vector<MarkedCode>> some = parseMarksSection(bytes);
    if (!some)
      return some.takeError();
    llvm::move(*some, std::back_inserter(all));
  }
  return all;
}
