//===- SectionReader.cpp - Reading the marks section ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SectionReader.h"

#include "SectionFormat.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::object;
using namespace mlir::md::detail;
using namespace mlir::md::detail::section;
using mlir::md::Granularity;
using mlir::md::Mark;
using mlir::md::MarkedCode;

namespace {
/// Parses what follows a chunk's header. A read past the end gives zero, and
/// ends every loop.
class ChunkParser {
public:
  ChunkParser(DataExtractor data, unsigned version,
              function_ref<uint64_t(uint64_t)> locate)
      : data(data), version(version), locate(locate) {}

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
  unsigned version;
  function_ref<uint64_t(uint64_t)> locate;
  DataExtractor::Cursor cursor{0};
  /// That of the last mark.
  std::string key;
};
} // namespace

Error ChunkParser::parseSet(MarkedCode &code) {
  SmallVector<Mark, 1> marks;
  for (uint64_t count = data.getULEB128(cursor); count && cursor; --count) {
    if (version == 1)
      key = readText();
    unsigned tag = data.getU8(cursor);
    if (version != 1 && (tag & section::kSameKey) == 0)
      key = readText();
    else if (version != 1 && key.size() <= section::kMaxSameKeySize)
      tag &= ~section::kSameKey;
    Mark &mark = marks.emplace_back(Mark{key});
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
  uint64_t base = locate(data.getAddress(cursor));
  code.function = readText();
  for (uint64_t count = data.getULEB128(cursor); count && cursor; --count)
    if (Error error = parseSet(code))
      return error;
  uint64_t address = base;
  for (uint64_t count = data.getULEB128(cursor); count && cursor; --count) {
    if (version == 1)
      address = base + data.getU32(cursor);
    uint64_t selector = data.getULEB128(cursor);
    uint64_t set = selector >> section::kGranularityBits;
    if (version != 1) {
      address = (selector & section::kNear) != 0
                    ? address + data.getULEB128(cursor)
                    : base + data.getU32(cursor);
      set >>= 1;
    }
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

Error section::parseChunks(StringRef bytes, Locator locate,
                           std::vector<MarkedCode> &all) {
  constexpr size_t kRestOfHeader = kHeaderSize - kMagic.size();
  const char *start = bytes.data();
  while (!bytes.empty()) {
    uint64_t offset = bytes.data() - start;
    if (!bytes.consume_front(section::kMagic))
      return reject(section::kMagic.starts_with(bytes)
                        ? kTruncated
                        : "the marks section holds something other than marks");
    if (bytes.size() < kRestOfHeader)
      return reject(kTruncated);
    const uint8_t *header = bytes.bytes_begin();
    unsigned version = header[0], isBigEndian = header[1],
             addressSize = header[2];
    if (version == 0 || version > section::kVersion)
      return reject("the marks section has version " + Twine(version) +
                    ", but this release reads only versions 1 to " +
                    Twine(section::kVersion));
    if (isBigEndian > 1 || !is_contained({2U, 4U, 8U}, addressSize))
      return rejectAsDamaged("it has no valid byte order and address size");
    uint32_t size = support::endian::read32(
        header + 3, isBigEndian ? endianness::big : endianness::little);
    bytes = bytes.drop_front(kRestOfHeader);
    if (bytes.size() < size)
      return reject(kTruncated);
    DataExtractor data(bytes.take_front(size), !isBigEndian, addressSize);
    auto locateThis = [&](uint64_t stored) { return locate(offset, stored); };
    if (Error error =
            ChunkParser(data, version, locateThis).parse(all.emplace_back()))
      return error;
    // A linker may pad.
    bytes = bytes.drop_front(size).ltrim('\0');
  }
  return Error::success();
}

Expected<std::vector<MarkedCode>> mlir::md::parseMarksSection(StringRef bytes) {
  std::vector<MarkedCode> all;
  auto asStored = [](uint64_t, uint64_t address) { return address; };
  if (Error error = parseChunks(bytes, asStored, all))
    return error;
  return all;
}

static Expected<std::unique_ptr<ObjectFile>> open(MemoryBufferRef file) {
  StringRef format;
  file_magic magic = identify_magic(file.getBuffer());
  if (file.getBuffer().starts_with(ELF::ElfMagic)) {
    format = "ELF";
    magic = file_magic::elf;
  } else if (magic >= file_magic::macho_object &&
             magic <= file_magic::macho_kext_bundle) {
    format = "Mach-O";
  } else if (magic == file_magic::coff_object ||
             magic == file_magic::pecoff_executable) {
    format = "COFF";
  } else if (magic == file_magic::archive) {
    return reject("this is an archive; name one of its objects");
  } else if (magic == file_magic::macho_universal_binary) {
    return reject("this is a universal binary; take one of its parts with "
                  "'llvm-lipo -thin'");
  } else {
    return reject("this is not an ELF object, executable or shared library, "
                  "nor a Mach-O or COFF one");
  }
  Expected<std::unique_ptr<ObjectFile>> object =
      ObjectFile::createObjectFile(file, magic);
  if (!object)
    return reject("the " + format + " file is truncated or damaged: " +
                  toString(object.takeError()));
  return object;
}

Expected<std::vector<MarkedCode>> mlir::md::readMarks(MemoryBufferRef file) {
  if (file.getBufferSize() == 0)
    return reject("the file is empty");
  std::unique_ptr<ObjectFile> object;
  if (Error error = open(file).moveInto(object))
    return error;
  std::vector<MarkedCode> all;
  if (Error error = object->isELF()    ? readELF(*object, all)
                    : object->isCOFF() ? readCOFF(*object, all)
                                       : readMachO(*object, all))
    return error;
  return all;
}
