//===- Conventions.cpp - How functions are known in a profile -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conventions.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

// A fingerprint is 4 bits that LLVM reserves, "md", 8 bits of version and 36 of
// hash.
static constexpr uint64_t kMagic = 0x6d64;
static constexpr unsigned kMagicShift = 44, kVersionShift = 36;

// A line is 4 bits of version and 28 of hash, and a column 16 more of hash.
static constexpr unsigned kLineVersionShift = 28;

/// Whether one of LLVM's attributes forbids adding code to `function`.
static bool refusesProbes(FunctionOpInterface function) {
  auto attrs = function->getAttrOfType<ArrayAttr>("passthrough");
  return attrs && llvm::any_of(attrs, [](Attribute attr) {
           auto name = dyn_cast<StringAttr>(attr);
           return name &&
                  llvm::is_contained({"naked", "noprofile", "skipprofile"},
                                     name.getValue());
         });
}

SmallVector<FunctionOpInterface>
profile::getProfiledFunctions(ModuleOp module) {
  SmallVector<FunctionOpInterface> functions;
  for (auto function : module.getOps<FunctionOpInterface>())
    if (isa<func::FuncOp, LLVM::LLVMFuncOp>(function) &&
        !function.isExternal() && !refusesProbes(function))
      functions.push_back(function);
  return functions;
}

namespace {
/// Describes a body as bytes that are the same on every machine.
class Describer {
public:
  uint64_t hash(FunctionOpInterface function) {
    add(TypeAttr::get(function.getFunctionType()));
    addRegions(function);
    return llvm::xxh3_64bits(bytes);
  }

private:
  /// Whether the LLVM dialect keeps metadata in the attribute called `name`.
  static bool isMetadata(StringRef name) {
    return llvm::is_contained({"access_groups", "alias_scopes",
                               "branch_weights", "loop_annotation",
                               "noalias_scopes", "tbaa"},
                              name);
  }

  static bool isAnnotation(Operation &op) {
    StringRef name = op.getName().getStringRef();
    return op.getNumResults() == 0 &&
           (name.starts_with("llvm.intr.dbg.") || name.starts_with("md."));
  }

  void add(uint64_t number) {
    llvm::support::endian::write(os, number, llvm::endianness::little);
  }

  void add(Attribute attr) {
    auto [entry, isNew] = attrHashes.try_emplace(attr);
    if (isNew) {
      std::string text;
      // How large constants print depends on the command line.
      if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attr))
        text.assign(dense.getRawData().begin(), dense.getRawData().end());
      else if (!isa<ElementsAttr>(attr))
        llvm::raw_string_ostream(text) << attr;
      entry->second = llvm::xxh3_64bits(text);
    }
    add(entry->second);
  }

  /// Numbers values and blocks in the order that they are first met.
  void addIdentity(const void *entity) {
    add(identities.try_emplace(entity, identities.size()).first->second);
  }

  void addDefinitions(ValueRange values) {
    add(values.size());
    for (Value value : values) {
      addIdentity(value.getAsOpaquePointer());
      add(TypeAttr::get(value.getType()));
    }
  }

  void addOp(Operation &op) {
    add(op.getName().getIdentifier());
    for (StringAttr name : op.getName().getAttributeNames()) {
      Attribute attr = isMetadata(name) ? Attribute() : op.getAttr(name);
      if (attr) {
        add(name);
        add(attr);
      }
    }
    add(op.getNumOperands());
    for (Value operand : op.getOperands())
      addIdentity(operand.getAsOpaquePointer());
    for (Block *successor : op.getSuccessors())
      addIdentity(successor);
    addDefinitions(op.getResults());
    addRegions(&op);
  }

  void addRegions(Operation *parent) {
    for (Region &region : parent->getRegions()) {
      for (Block &block : region) {
        addIdentity(&block);
        addDefinitions(block.getArguments());
        for (Operation &op : block)
          if (!isAnnotation(op))
            addOp(op);
      }
      add(UINT64_MAX);
    }
  }

  std::string bytes;
  llvm::raw_string_ostream os{bytes};
  DenseMap<Attribute, uint64_t> attrHashes;
  DenseMap<const void *, uint64_t> identities;
};
} // namespace

uint64_t profile::getFingerprint(FunctionOpInterface function) {
  return kMagic << kMagicShift | uint64_t{kVersion} << kVersionShift |
         Describer().hash(function) >> (64 - kVersionShift);
}

std::optional<unsigned> profile::getVersionOfFingerprint(uint64_t hash) {
  if (hash >> kMagicShift != kMagic)
    return std::nullopt;
  return hash >> kVersionShift & 0xff;
}

std::string profile::getRecordName(StringRef name) {
  // At the start it only turns mangling off, and LLVM drops it too.
  name.consume_front("\1");
  SmallVector<StringRef, 1> parts;
  name.split(parts, '\1');
  return name.empty() ? "<unnamed>" : llvm::join(parts, "\\01");
}

uint64_t profile::getGUID(StringRef name) { return llvm::MD5Hash(name); }

std::array<uint64_t, 2> profile::getGUIDs(FunctionOpInterface function) {
  return {getGUID(getRecordName(function.getName())),
          getGUID(function.getName())};
}

SmallVector<std::pair<Operation *, FramePosition>>
profile::getHeapSites(FunctionOpInterface function) {
  uint64_t hash = Describer().hash(function) ^ getGUID(function.getName());
  uint32_t column = hash >> 48 | 1;
  SmallVector<std::pair<Operation *, FramePosition>> sites;
  function.walk([&](Operation *op) {
    if (!isa<CallOpInterface, memref::AllocOp, memref::ReallocOp>(op))
      return;
    uint32_t line = (hash + sites.size()) &
                    llvm::maskTrailingOnes<uint32_t>(kLineVersionShift);
    sites.push_back({op, {kVersion << kLineVersionShift | line, column}});
  });
  return sites;
}

std::optional<unsigned> profile::getVersionOfPosition(FramePosition position) {
  // A line before the start of its function has a negative offset.
  unsigned version = position.first >> kLineVersionShift;
  if (version == 0 || static_cast<int32_t>(position.first) < 0)
    return std::nullopt;
  return version;
}
