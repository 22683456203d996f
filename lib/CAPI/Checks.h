//===- Checks.h - Checks on the arguments of the C API --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CAPI_CHECKS_H
#define MD_LIB_CAPI_CHECKS_H

#include "md-c/Sets.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/Registration.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "llvm/Support/WithColor.h"

#include <cstring>

namespace mlir::md::capi {

/// The integer in a C enumeration. C lets it be any, but C++ may assume that it
/// is in range.
template <typename Enum>
unsigned getNumber(const Enum &value) {
  static_assert(sizeof(Enum) == sizeof(unsigned));
  unsigned number;
  std::memcpy(&number, &value, sizeof(number));
  return number;
}

/// Loads the dialect, with its models, whether or not it was registered.
inline MDDialect *loadDialect(MLIRContext *context) {
  if (auto *dialect = context->getLoadedDialect<MDDialect>())
    return dialect;
  DialectRegistry registry;
  registerMDDialect(registry);
  context->appendDialectRegistry(registry);
  return context->getOrLoadDialect<MDDialect>();
}

/// An item's key as C spells it. The context owns the string.
StringRef getSpelling(Family family, StringAttr key);

/// Checks the arguments of one call, and reports the first that is bad. The
/// first handle gives the context, and the others must share it:
///
///   if (!Check(__func__).handle(loc, "loc").string(key, "key"))
class Check {
public:
  explicit Check(StringRef function) : function(function) {}

  explicit operator bool() const { return isValid; }

  Check &that(bool holds, const Twine &problem) {
    if (holds || !std::exchange(isValid, false))
      return *this;
    if (loc)
      emitError(*loc) << function << ": " << problem.str();
    else
      llvm::WithColor::error(llvm::errs(), function) << problem << "\n";
    return *this;
  }

  template <typename Handle>
  Check &handle(Handle wrapped, StringRef name) {
    if (!that(wrapped.ptr, "'" + name + "' is null"))
      return *this;
    Location place = locate(unwrap(wrapped));
    if (!loc)
      loc = place;
    return that(loc->getContext() == place.getContext(),
                "'" + name + "' belongs to another context");
  }

  /// An attribute of one class, which `what` names.
  template <typename AttrT>
  Check &attribute(MlirAttribute attr, StringRef name, StringRef what) {
    return handle(attr, name)
        .that(isa_and_present<AttrT>(unwrap(attr)),
              "'" + name + "' is not " + what);
  }

  Check &pointer(bool isSet, StringRef name) {
    return that(isSet, "'" + name + "' is null");
  }

  Check &string(MlirStringRef text, StringRef name) {
    return pointer(text.data || text.length == 0, name);
  }

  Check &array(intptr_t size, const void *data, StringRef name) {
    return that(size >= 0, "'" + name + "' has a negative length")
        .pointer(data || size == 0, name);
  }

  Check &position(intptr_t pos, size_t size) {
    return that(pos >= 0 && static_cast<size_t>(pos) < size,
                "'pos' must be below " + Twine(size) + ", but is " +
                    Twine(pos));
  }

  template <typename Enum>
  Check &enumerator(const Enum &value, Enum last, StringRef name) {
    return that(getNumber(value) <= getNumber(last),
                "'" + name + "' has the unknown value " +
                    Twine(getNumber(value)));
  }

  Check &family(const MlirMDFamily &value) {
    return enumerator(value, MlirMDFamilyFact, "family");
  }

private:
  static Location locate(Location place) { return place; }
  static Location locate(Operation *op) { return op->getLoc(); }
  static Location locate(ModuleOp module) { return module.getLoc(); }
  static Location locate(MLIRContext *context) {
    return UnknownLoc::get(context);
  }
  static Location locate(Attribute attr) { return locate(attr.getContext()); }

  StringRef function;
  std::optional<Location> loc;
  bool isValid = true;
};

/// Ends the innermost `mlirMDRunGuarded`. Outside one, prints `reason` and
/// returns.
void abandonGuardedCall(const char *reason);

} // namespace mlir::md::capi

#endif // MD_LIB_CAPI_CHECKS_H
