//===- ProfileOptions.cpp - The flags for profiles ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProfileOptions.h"

#include "md/CodeGen/Profile/ProfileCodeGen.h"
#include "md/Profile/Profile.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;
using namespace mlir::md;
namespace cl = llvm::cl;

namespace {
enum class Collect { Nothing, Counts, AtomicCounts, Heap };
} // namespace

static cl::OptionCategory category("Profile options");
static cl::opt<Collect> generate(
    "profile-generate", cl::ValueOptional, cl::init(Collect::Nothing),
    cl::cat(category),
    cl::desc("Instrument; link with clang -fprofile-instr-generate"),
    cl::values(clEnumValN(Collect::Counts, "", ""),
               clEnumValN(Collect::Counts, "counts",
                          "counts and values (default)"),
               clEnumValN(Collect::AtomicCounts, "atomic",
                          "the same, for threaded programs"),
               clEnumValN(Collect::Heap, "heap",
                          "heap contexts; link with clang -fmemory-profile")));
static cl::list<std::string> usePaths(
    "profile-use", cl::value_desc("file"), cl::cat(category),
    cl::desc(
        "Optimize by a profile; give it twice for counts and a heap profile"));
static cl::opt<Allocator> allocator(
    "allocator", cl::init(Allocator::Malloc), cl::cat(category),
    cl::desc("What allocations call"),
    cl::values(
        clEnumValN(Allocator::Malloc, "malloc", "malloc and free (default)"),
        clEnumValN(Allocator::New, "new", "operator new and operator delete"),
        clEnumValN(Allocator::HotColdNew, "hot-cold-new",
                   "the same, with hints from a heap profile")));

const cl::OptionCategory &getProfileCategory() { return category; }

llvm::Error applyProfileOptions(CompileOptions &options) {
  ProfileOptions profile;
  profile.atomic = generate == Collect::AtomicCounts;
  profile.generate = generate == Collect::Counts || profile.atomic;
  profile.generateHeap = generate == Collect::Heap;
  profile.allocator = allocator;

  if (llvm::Error error = readProfiles(usePaths).moveInto(profile.use))
    return error;
  addProfilePasses(options, profile);
  return llvm::Error::success();
}
