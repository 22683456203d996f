//===- ProfileReader.cpp - Reads indexed profiles, with bounds checks -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLVM's own reader follows the offsets in a file unchecked, and so crashes on
// one that is cut short or damaged.

#include "md/Profile/Profile.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/ProfileData/MemProfReader.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using mlir::md::Profile;

/// The oldest format whose layout is the present one, but for later sections.
static constexpr uint64_t kOldestFormat = 7;

/// Stacks share their tails in a file, so a small one can describe very many
/// frames.
static constexpr uint64_t kMaxFrames = 1 << 25;

namespace {
/// A position in a range of bytes. A read past the end gives zero, and marks
/// the whole file as damaged.
class Cursor {
public:
  Cursor(StringRef bytes, bool &damaged) : bytes(bytes), damaged(damaged) {}

  explicit operator bool() const { return !damaged; }
  bool atEnd() const { return damaged || bytes.empty(); }
  size_t size() const { return bytes.size(); }
  void require(bool condition) { damaged |= !condition; }

  StringRef take(uint64_t count, uint64_t itemSize = 1) {
    uint64_t size = SaturatingMultiply(count, itemSize);
    require(size <= bytes.size());
    StringRef taken = bytes.take_front(damaged ? 0 : size);
    bytes = bytes.drop_front(taken.size());
    return taken;
  }

  Cursor split(uint64_t count, uint64_t itemSize = 1) {
    return {take(count, itemSize), damaged};
  }

  Cursor at(uint64_t index, uint64_t itemSize = 1) const {
    Cursor moved = *this;
    moved.take(index, itemSize);
    return moved;
  }

  template <typename T = uint64_t>
  T read() {
    StringRef taken = take(sizeof(T));
    return damaged ? 0
                   : support::endian::read<T>(taken.data(), endianness::little);
  }

private:
  StringRef bytes;
  bool &damaged;
};
} // namespace

/// Calls `fn` on each entry of the `OnDiskChainedHashTable` whose buckets are
/// listed at `table`, and whose entries are at `payload`.
static void forEachEntry(Cursor table, Cursor payload,
                         function_ref<void(StringRef key, Cursor data)> fn) {
  uint64_t numBuckets = table.read(), numEntries = table.read();
  table.take(numBuckets, sizeof(uint64_t));
  while (numEntries != 0 && payload) {
    auto inBucket = payload.read<uint16_t>();
    payload.require(inBucket != 0 && inBucket <= numEntries);
    for (; inBucket != 0 && payload; --inBucket, --numEntries) {
      payload.read(); // The hash of the key.
      uint64_t keySize = payload.read(), dataSize = payload.read();
      StringRef key = payload.take(keySize);
      fn(key, payload.split(dataSize));
    }
  }
}

static void readValueSites(Cursor &data, InstrProfRecord &record) {
  auto size = data.read<uint32_t>(), numKinds = data.read<uint32_t>();
  Cursor kinds = data.split(size - sizeof(uint64_t));
  for (; numKinds != 0 && kinds; --numKinds) {
    auto kind = kinds.read<uint32_t>(), numSites = kinds.read<uint32_t>();
    kinds.require(kind <= IPVK_Last && record.getNumValueSites(kind) == 0);
    StringRef sites = kinds.take(alignTo(numSites, 8)).take_front(numSites);
    for (auto [site, numValues] : enumerate(sites.bytes())) {
      SmallVector<InstrProfValueData> values;
      while (values.size() < numValues && kinds)
        values.push_back({kinds.read(), kinds.read()});
      record.addValueData(kind, site, values, nullptr);
    }
  }
}

static void readRecords(Cursor data, uint64_t format,
                        Profile::Records &records) {
  while (!data.atEnd()) {
    InstrProfRecord &record = records[data.read()];
    Cursor counts = data.split(data.read(), sizeof(uint64_t));
    data.require(record.Counts.empty() && counts.size() != 0);
    while (!counts.atEnd())
      record.Counts.push_back(counts.read());
    if (format >= IndexedInstrProf::Version11)
      data.take(data.read(), sizeof(uint64_t)); // Coverage bitmaps.
    readValueSites(data, record);
  }
}

/// Reads stack `id` of the radix tree `stacks`, whose elements index `frames`
/// or, if negative, jump ahead to a shared tail.
static std::vector<memprof::Frame> readStack(Cursor stacks, Cursor frames,
                                             uint32_t id) {
  Cursor next = stacks.at(id, sizeof(uint32_t));
  std::vector<memprof::Frame> stack;
  auto depth = next.read<uint32_t>();
  next.require(depth != 0);
  while (stack.size() < depth && next) {
    int64_t element = next.read<int32_t>();
    if (element < 0) {
      next.take(-element - 1, sizeof(uint32_t));
      element = next.read<uint32_t>();
    }
    constexpr size_t kFrameSize = memprof::Frame::serializedSize();
    Cursor frame = frames.at(element, kFrameSize);
    stack.push_back({frame.read(), frame.read<uint32_t>(),
                     frame.read<uint32_t>(), frame.read<uint8_t>() != 0});
  }
  return stack;
}

static memprof::MemProfSchema readSchema(Cursor &section) {
  memprof::MemProfSchema schema;
  Cursor tags = section.split(section.read(), sizeof(uint64_t));
  while (!tags.atEnd()) {
    uint64_t tag = tags.read();
    auto field = static_cast<memprof::Meta>(tag);
    tags.require(field > memprof::Meta::Start && field < memprof::Meta::Size &&
                 !is_contained(schema, field));
    if (tags)
      schema.push_back(field);
  }
  for (memprof::Meta needed :
       {memprof::Meta::AllocCount, memprof::Meta::TotalLifetime,
        memprof::Meta::TotalLifetimeAccessDensity})
    section.require(is_contained(schema, needed));
  return schema;
}

static Error readHeapSection(Cursor file, uint64_t offset, Profile &profile) {
  Cursor section = file.at(offset);
  uint64_t version = section.read();
  if (section && version != memprof::Version3 && version != memprof::Version4)
    return createStringError("has version " + Twine(version) +
                             " of LLVM's heap format; merge it with "
                             "'llvm-profdata merge --memprof-version=4'");
  Cursor stacks = file.at(section.read()), payload = file.at(section.read());
  Cursor table = file.at(section.read());
  if (version == memprof::Version4) {
    section.read(); // The offset of data access profiles.
    section.take(section.read<uint32_t>(), sizeof(uint64_t)); // A summary.
  }
  memprof::MemProfSchema schema = readSchema(section);
  size_t infoSize = memprof::PortableMemInfoBlock::serializedSize(schema);

  uint64_t numFrames = 0;
  DenseSet<uint64_t> seen;
  forEachEntry(table, payload, [&](StringRef, Cursor data) {
    for (uint64_t left = data.read(); left != 0 && data; --left) {
      auto id = data.read<uint32_t>();
      StringRef bytes = data.take(infoSize);
      // A context is listed under each function that it was inlined into.
      if (!data || numFrames > kMaxFrames || !seen.insert(id).second)
        continue;
      memprof::PortableMemInfoBlock info(schema, bytes.bytes_begin());
      data.require(info.getAllocCount() != 0);
      profile.heapContexts.push_back(
          {readStack(stacks, section, id), info.getAllocCount(),
           info.getTotalLifetime(), info.getTotalLifetimeAccessDensity()});
      numFrames += profile.heapContexts.back().stack.size();
    }
  });
  if (numFrames > kMaxFrames)
    return createStringError("has more than " + Twine(kMaxFrames) +
                             " frames in its heap contexts");
  return Error::success();
}

/// Why `buffer`, which lacks the magic number, is of no use.
static const char *describeOtherFormat(MemoryBufferRef buffer) {
  if (buffer.getBufferSize() == 0)
    return "is empty";
  // LLVM's tests of a format expect aligned bytes.
  auto start = MemoryBuffer::getMemBufferCopy(buffer.getBuffer().take_front(8));
  if (RawInstrProfReader64::hasFormat(*start) ||
      RawInstrProfReader32::hasFormat(*start))
    return "is a raw profile; convert it with 'llvm-profdata merge'";
  if (memprof::RawMemProfReader::hasFormat(*start))
    return "is a raw heap profile; convert it with 'llvm-profdata merge "
           "--profiled-binary=PROGRAM'";
  return "is not an indexed profile, as 'llvm-profdata merge' writes";
}

static Error readSections(MemoryBufferRef buffer, Profile &profile) {
  using namespace IndexedInstrProf;
  bool damaged = false;
  const Cursor file(buffer.getBuffer(), damaged);
  Cursor header = file;
  if (header.read() != Magic)
    return createStringError(describeOtherFormat(buffer));
  uint64_t variant = header.read(), format = GET_VERSION(variant);
  if (header && (format < kOldestFormat || format > CurrentVersion))
    return createStringError("has version " + Twine(format) +
                             " of LLVM's format, but md reads " +
                             Twine(kOldestFormat) + " to " + Twine(Version));
  header.take(2, sizeof(uint64_t)); // An unused field, and the type of hash.
  uint64_t tableOffset = header.read();
  uint64_t heapOffset = format >= Version8 ? header.read() : 0;
  uint64_t binaryIdsOffset = format >= Version9 ? header.read() : 0;
  if (format >= Version10)
    header.read(); // The offset of temporal traces.
  uint64_t vtablesOffset = format >= Version12 ? header.read() : 0;

  // These are of no use here, but a file that lacks them was cut short.
  for (uint64_t offset : {binaryIdsOffset, vtablesOffset})
    if (Cursor section = file.at(offset); offset != 0)
      section.take(section.read());

  unsigned numSummaries = variant & VARIANT_MASK_CSIR_PROF ? 2 : 1;
  for (unsigned i = 0; i < numSummaries; ++i) {
    uint64_t numFields = header.read(), numCutoffs = header.read();
    header.take(numFields, sizeof(uint64_t));
    header.take(numCutoffs, sizeof(Summary::Entry));
  }
  forEachEntry(file.at(tableOffset), header, [&](StringRef name, Cursor data) {
    readRecords(data, format, profile.functions[name]);
  });
  if (variant & VARIANT_MASK_MEMPROF && !damaged)
    if (Error error = readHeapSection(file, heapOffset, profile))
      return error;
  if (damaged)
    return createStringError("is truncated or damaged");
  return Error::success();
}

Expected<Profile> Profile::read(MemoryBufferRef buffer) {
  Profile profile;
  profile.name = buffer.getBufferIdentifier();
  if (Error error = readSections(buffer, profile))
    return createStringError("profile '" + profile.name + "' " +
                             toString(std::move(error)));
  return profile;
}

Expected<Profile> Profile::readFile(StringRef path) {
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return createStringError("cannot read profile '" + path +
                             "': " + buffer.getError().message());
  return read(**buffer);
}

Error mlir::md::appendProfile(ProfileList &list, Expected<Profile> profile) {
  if (!profile)
    return profile.takeError();
  for (const auto &earlier : list)
    if ((!earlier->functions.empty() && !profile->functions.empty()) ||
        (!earlier->heapContexts.empty() && !profile->heapContexts.empty()))
      return createStringError("profile '" + profile->name +
                               "' would replace an earlier one; join them with "
                               "'llvm-profdata merge'");
  list.push_back(std::make_shared<Profile>(std::move(*profile)));
  return Error::success();
}

Expected<mlir::md::ProfileList>
mlir::md::readProfiles(ArrayRef<std::string> paths) {
  ProfileList list;
  for (const std::string &path : paths) {
    if (path.empty())
      return createStringError("no profile is named; write --profile-use=FILE");
    if (Error error = appendProfile(list, Profile::readFile(path)))
      return error;
  }
  return list;
}
