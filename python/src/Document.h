//===- Document.h - A module with a context of its own --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_PYTHON_SRC_DOCUMENT_H
#define MD_PYTHON_SRC_DOCUMENT_H

// The bindings are a thin, private layer over the C API; python/mlir_md gives
// them their public shape. Strings cross as bytes, since MLIR's need not be
// UTF-8.

#include "md-c/Keeper.h"

#include <nanobind/nanobind.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace mlir::md::python {

namespace nb = nanobind;

/// A call has failed, and its document's diagnostics say why.
struct Failure : std::runtime_error {
  Failure() : std::runtime_error("see the diagnostics") {}
};

inline MlirStringRef toRef(const nb::bytes &bytes) {
  return mlirStringRefCreate(bytes.c_str(), bytes.size());
}
inline MlirStringRef toRef(const std::string &text) {
  return mlirStringRefCreate(text.data(), text.size());
}
inline std::string toString(MlirStringRef text) {
  return text.length ? std::string(text.data, text.length) : std::string();
}
inline nb::bytes toBytes(MlirStringRef text) {
  return nb::bytes(text.data, text.length);
}
inline nb::bytes toBytes(const std::string &text) {
  return toBytes(toRef(text));
}

/// An `MlirStringCallback` for a `std::string`.
inline void append(MlirStringRef text, void *string) {
  *static_cast<std::string *>(string) += toString(text);
}

/// Runs `fn`, which must neither throw nor touch Python. Returns why it
/// crashed, or an empty string.
std::string runGuarded(const std::function<void()> &fn, bool deepStack);

/// Owns a context and the one module in it. Passes run only before any op is
/// handed out, and each handle keeps its document alive, so none can dangle.
class Document : public std::enable_shared_from_this<Document> {
public:
  Document(bool allowUnregistered, bool strict);
  Document(const Document &) = delete;
  ~Document();

  /// These throw once a crash may have left the context in pieces.
  MlirContext getContext() const;
  MlirModule getModule() const;

  /// For work that other threads cannot see, and so may run beside them.
  enum class Access { Shared, Exclusive };

  /// Runs `fn` as `runGuarded` does. Throws if it crashes or returns false.
  void run(Access access, const std::function<bool()> &fn);

  void load(const nb::bytes &source, const nb::bytes &name, bool isLLVMIR);

  /// The module's op. From now on, no pass may run.
  MlirOperation share();

  void recordAudit();
  nb::list takeDiagnostics();
  nb::list takeAudit();

private:
  struct Message {
    /// An `MlirDiagnosticSeverity`.
    int severity;
    MlirLocation location;
    std::string text;
  };
  struct Event {
    MlirMDAuditEvent fields;
    std::string key, pass, reason;
  };

  MlirContext context;
  MlirModule module = {};
  std::vector<Message> messages;
  std::vector<Event> events;
  bool isShared = false, isBusy = false, hasCrashed = false;
};

/// Something that lives in a document.
template <typename Raw>
struct Handle {
  std::shared_ptr<Document> document;
  Raw raw;

  Raw get() const {
    document->getContext();
    return raw;
  }

  /// The handle as an argument for a call on `user`.
  Raw getFor(const Document &user) const {
    if (document.get() != &user)
      throw nb::value_error("the value belongs to another module");
    return get();
  }
};

using Op = Handle<MlirOperation>;
using Attr = Handle<MlirAttribute>;

/// Throws if `attr` is null.
Attr makeAttr(Document &document, MlirAttribute attr);

/// The file positions and the names in a location, as a pair of lists.
nb::tuple describeLocation(MlirLocation location);

void bindAttributes(nb::module_ &module);
void bindCompilation(nb::module_ &module);
void bindOperations(nb::module_ &module);

} // namespace mlir::md::python

#endif // MD_PYTHON_SRC_DOCUMENT_H
