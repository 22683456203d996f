//===- CheckBuilder.h - How a kind builds its run-time check --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_CHECKBUILDER_H
#define MD_DIALECT_MD_IR_CHECKBUILDER_H

#include "mlir/IR/Builders.h"

namespace mlir::md {

/// What `Kind::buildCheck` is given. The code has been lowered by then, so a
/// check is built of the LLVM dialect's ops, and adds no block.
class CheckBuilder : public OpBuilder {
public:
  virtual ~CheckBuilder() = default;

  Location getLoc() const { return loc; }

  /// The value that the fact describes, or the one result of the op that has
  /// it; else null. For a vector or a tensor this is each element in turn, and
  /// for a memref the address of its first.
  Value getSubject() const { return subject; }

  /// For an attachment or a property of a loop, the op that has it; else null.
  /// The check runs after it if it has a result, and else before it.
  Operation *getCarrier() const { return carrier; }

  /// The address, if the carrier is a load or a store; else null.
  Value getAddress() const { return address; }

  /// Reports the fact as false whenever the `i1` is. The report shows `seen`,
  /// an integer, a float or a pointer, unless it is null.
  virtual void require(Value holds, Value seen) = 0;

protected:
  CheckBuilder(const OpBuilder &builder, Location loc)
      : OpBuilder(builder), loc(loc) {}

  Location loc;
  Value subject, address;
  Operation *carrier = nullptr;
};

/// Checks that kinds share. Each returns false, and builds nothing, unless
/// `pointer` is one.
bool requireNonNull(CheckBuilder &check, Value pointer);
bool requireAligned(CheckBuilder &check, Value pointer, uint64_t bytes);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_CHECKBUILDER_H
