//===- reader.cpp - Checks the profile reader on one file -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The reader must agree with LLVM's on the file, refuse every truncation that
// loses data, and survive every damaged byte.

#include "md/Profile/Profile.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <set>

using namespace llvm;
using mlir::md::Profile;

static ExitOnError check;

static bool haveSameValues(const InstrProfRecord &a, const InstrProfRecord &b) {
  auto isSame = [](InstrProfValueData x, InstrProfValueData y) {
    return x.Value == y.Value && x.Count == y.Count;
  };
  for (uint32_t kind = IPVK_First; kind <= IPVK_Last; ++kind) {
    if (a.getNumValueSites(kind) != b.getNumValueSites(kind))
      return false;
    for (uint32_t site = 0; site < a.getNumValueSites(kind); ++site)
      if (!llvm::equal(a.getValueArrayForSite(kind, site),
                       b.getValueArrayForSite(kind, site), isSame))
        return false;
  }
  return a.Counts == b.Counts;
}

static bool agreesWithLLVM(const Profile &profile) {
  auto reader = check(
      IndexedInstrProfReader::create(profile.name, *vfs::getRealFileSystem()));
  for (const NamedInstrProfRecord &record : *reader)
    if (!haveSameValues(record,
                        profile.functions.at(record.Name).at(record.Hash)))
      return false;
  if (!reader->hasMemoryProfile())
    return profile.heapContexts.empty();
  for (const auto &function : reader->getAllMemProfData().HeapProfileRecords)
    for (const memprof::AllocationInfo &site : function.Record.AllocSites)
      if (none_of(profile.heapContexts,
                  [&](const Profile::HeapContext &context) {
                    return context.stack == site.CallStack &&
                           context.allocations == site.Info.getAllocCount() &&
                           context.lifetime == site.Info.getTotalLifetime() &&
                           context.accessDensity ==
                               site.Info.getTotalLifetimeAccessDensity();
                  }))
        return false;
  return true;
}

/// Copies the bytes, so that a sanitizer sees any read past them.
static bool isAccepted(StringRef bytes) {
  std::vector<char> copy(bytes.begin(), bytes.end());
  return !errorToBool(
      Profile::read({{copy.data(), copy.size()}, "copy"}).takeError());
}

int main(int argc, char **argv) {
  if (argc != 2)
    return 1;
  Profile profile = check(Profile::readFile(argv[1]));
  outs() << profile.functions.size() << " functions, "
         << profile.heapContexts.size() << " heap contexts\n"
         << (agreesWithLLVM(profile) ? "agrees" : "disagrees")
         << " with LLVM\n";

  std::string bytes = check(errorOrToExpected(MemoryBuffer::getFile(argv[1])))
                          ->getBuffer()
                          .str();
  outs() << count_if(seq(bytes.size()), [&](size_t size) {
    return isAccepted(StringRef(bytes).take_front(size));
  }) << " truncations accepted\n";

  size_t refused = 0;
  for (char &byte : bytes) {
    for (int mask : {0x01, 0x80, 0xff}) {
      byte ^= mask;
      refused += !isAccepted(bytes);
      byte ^= mask;
    }
  }
  outs() << refused << " damaged copies refused\n";
}
