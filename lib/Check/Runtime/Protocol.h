//===- Protocol.h - What checked code and its runtime agree on ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CHECK_RUNTIME_PROTOCOL_H
#define MD_LIB_CHECK_RUNTIME_PROTOCOL_H

// This file is both C and C++.

/// A *tag* says which `noalias` or `readonly` value a pointer derives from.
/// These two stand for none, and for a pointer that was lost sight of.
enum { kRootTag = 0, kUnknownTag = 1 };

/// A *position* says what is open in a thread: the number of loops, plus this
/// for each hold.
enum { kHoldShift = 32 };

/// The bits of an access's mode. An ordered access is atomic or volatile.
enum { kRead = 0, kWrite = 1, kOrdered = 2 };

/// What an access is to a zone. `kGrouped` plus the position of a loop stands
/// for an access in that loop's groups.
enum { kMember = 0, kOutsider = 1, kGrouped = 2 };

/// What a loop claims.
enum { kClaimsNothing = 0, kClaimsAll = 1, kClaimsGroups = 2 };

/// How the bits of a value are shown in a report.
enum { kShowNothing = 0, kShowSigned = 1, kShowDouble = 2, kShowAddress = 3 };

/// The pointers of one call, or one return, whose tags are passed on.
enum { kMaxPassedTags = 512 };

#endif // MD_LIB_CHECK_RUNTIME_PROTOCOL_H
