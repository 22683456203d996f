//===- SectionFormat.h - The layout of the marks section ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_SECTIONFORMAT_H
#define MD_LIB_CODEGEN_MARKS_SECTIONFORMAT_H

#include "llvm/ADT/StringRef.h"

/// A section is a series of chunks, so that linkers can join and drop them.
/// Fixed-width fields have the target's byte order; `text` is a ULEB128 length
/// and that many bytes.
///
///   chunk: magic, u8 version, u8 big-endian, u8 address size, u32 size of the
///          rest, address, text function, uleb n, n sets, uleb m, m entries
///   set:   uleb n, n marks
///   mark:  u8 (same << 2 | tag), text key unless it is the same as the last
///          mark's, then by the tag nothing, an sleb or a text
///   entry: uleb (set << 3 | near << 2 | granularity), then if near the uleb
///          distance from the last entry, or else a u32 offset from the address
///
/// A distance is known when the code is printed, and an offset only to the
/// assembler, which takes far longer over it. Version 1 differs in two things:
///
///   mark:  text key, u8 tag, then nothing, an sleb or a text
///   entry: u32 offset from the address, uleb (set << 2 | granularity)
///
/// The address is what a linker of the format can fill in for a section that is
/// not relocated at run time: in ELF the address itself, in COFF its distance
/// from the image's base, and in Mach-O its distance from the chunk.
namespace mlir::md::detail::section {

/// The name in a COFF image has at most eight characters.
constexpr llvm::StringLiteral kCOFFName = ".mdmarks";
constexpr llvm::StringLiteral kMachOSegment = "__TEXT";
constexpr llvm::StringLiteral kMachOName = "__md_marks";

constexpr llvm::StringLiteral kMagic = "MDMK";
constexpr unsigned kVersion = 2;
/// Where the address is in a chunk.
constexpr unsigned kHeaderSize = 11;
constexpr unsigned kGranularityBits = 2;
constexpr unsigned kNear = 1U << kGranularityBits;

enum ValueTag : uint8_t { NoValue = 0, Integer = 1, Text = 2 };
constexpr unsigned kSameKey = 4;
/// A longer key is written each time, so that a small file cannot fill memory.
constexpr size_t kMaxSameKeySize = 256;

} // namespace mlir::md::detail::section

#endif // MD_LIB_CODEGEN_MARKS_SECTIONFORMAT_H
