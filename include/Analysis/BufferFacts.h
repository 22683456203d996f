//===- BufferFacts.h - Proving facts of buffers ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_ANALYSIS_BUFFERFACTS_H
#define MD_ANALYSIS_BUFFERFACTS_H

#include "md/Dialect/MD/IR/Facts.h"
#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::md {

/// Whether something may write or free memory through `buffer`, or a view of
/// it, in its function or in one that is called.
bool mayBeWritten(Value buffer, SymbolTableCollection &symbols);
bool mayBeFreed(Value buffer, SymbolTableCollection &symbols);

/// Whether `item`, a fact of an argument, is shown not to be made false by the
/// function's own body.
bool holdsInBody(BlockArgument argument, NamedAttribute item,
                 SymbolTableCollection &symbols);

/// Whether `item` is shown to hold of what `call` passes as argument `index`.
bool holdsAtCall(CallOpInterface call, unsigned index, NamedAttribute item,
                 SymbolTableCollection &symbols);

/// Whether `facts` say all that `item` does.
bool implies(FactAttr facts, NamedAttribute item);

/// A new scope for the accesses through one `noalias` value.
Attribute createNoAliasScope(MLIRContext *context, Attribute &domain);

/// Says that `access` is in `scope`, or that it overlaps no access that is.
void addScope(Operation *access, Attribute scope, bool isMember);

/// States `noalias` arguments as scopes on their functions' accesses, for as
/// long as it takes to inline those.
class ArgumentScopes {
public:
  /// Returns the facts that this leaves out, since some op that uses the
  /// argument cannot have a scope.
  SmallVector<std::pair<unsigned, NamedAttribute>>
  add(FunctionOpInterface function);

  /// Takes them off `op`. Inlined copies have others.
  void remove(Operation *op) const;

private:
  DenseSet<Attribute> scopes;
};

} // namespace mlir::md

#endif // MD_ANALYSIS_BUFFERFACTS_H
