//===- Document.cpp - A module with a context of its own ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Document.h"

#include "md-c/Dialect.h"
#include "md-c/Guard.h"
#include "md-c/Target.h"
#include "mlir-c/Diagnostics.h"

#include <nanobind/stl/shared_ptr.h>

#include <optional>
#include <utility>

using namespace mlir::md;
using namespace mlir::md::python;

std::string python::runGuarded(const std::function<void()> &fn,
                               bool deepStack) {
  struct Call {
    const std::function<void()> &fn;
    std::string reason;
  } call = {fn, {}};
  mlirMDRunGuarded([](void *data) { static_cast<Call *>(data)->fn(); },
                   deepStack,
                   [](MlirStringRef reason, void *data) {
                     static_cast<Call *>(data)->reason = toString(reason);
                   },
                   &call);
  return call.reason;
}

static MlirContext createContext() {
  static MlirDialectRegistry registry = [] {
    mlirMDRegisterAllPasses();
    MlirDialectRegistry all = mlirDialectRegistryCreate();
    mlirMDRegisterAllDialects(all);
    return all;
  }();
  // A crash on a pool's thread could not be survived.
  return mlirContextCreateWithRegistry(registry, /*threadingEnabled=*/false);
}

Document::Document(bool allowUnregistered, bool strict)
    : context(createContext()) {
  mlirContextSetAllowUnregisteredDialects(context, allowUnregistered);
  mlirMDContextSetStrict(context, strict);
  auto record = [](MlirDiagnostic diagnostic, void *data) {
    auto add = [&](MlirDiagnostic one) {
      Message &message = static_cast<Document *>(data)->messages.emplace_back(
          Message{mlirDiagnosticGetSeverity(one),
                  mlirDiagnosticGetLocation(one),
                  {}});
      mlirDiagnosticPrint(one, append, &message.text);
    };
    add(diagnostic);
    for (intptr_t i = 0; i < mlirDiagnosticGetNumNotes(diagnostic); ++i)
      add(mlirDiagnosticGetNote(diagnostic, i));
    return mlirLogicalResultSuccess();
  };
  mlirContextAttachDiagnosticHandler(context, record, this, nullptr);
}

Document::~Document() {
  if (hasCrashed)
    return;
  runGuarded(
      [&] {
        if (!mlirModuleIsNull(module))
          mlirModuleDestroy(module);
        mlirContextDestroy(context);
      },
      /*deepStack=*/true);
}

MlirContext Document::getContext() const {
  if (hasCrashed)
    throw std::runtime_error("the module was lost in an earlier crash");
  if (isBusy)
    throw std::runtime_error("another thread is using the module");
  return context;
}

MlirModule Document::getModule() const {
  getContext();
  if (mlirModuleIsNull(module))
    throw std::runtime_error("no module is loaded");
  return module;
}

void Document::run(Access access, const std::function<bool()> &fn) {
  MlirLocation nowhere = mlirLocationUnknownGet(getContext());
  if (access == Access::Exclusive && isShared)
    throw std::runtime_error("the module's ops are in use");
  bool succeeded = false;
  std::string crash;
  isBusy = true;
  {
    std::optional<nb::gil_scoped_release> unlocked;
    if (access == Access::Exclusive)
      unlocked.emplace();
    crash = runGuarded([&] { succeeded = fn(); }, /*deepStack=*/true);
  }
  isBusy = false;
  hasCrashed = !crash.empty();
  if (hasCrashed)
    messages.push_back(
        {MlirDiagnosticError, nowhere, "MLIR or LLVM gave up: " + crash});
  if (!succeeded)
    throw Failure();
}

void Document::load(const nb::bytes &source, const nb::bytes &name,
                    bool isLLVMIR) {
  auto *read = isLLVMIR ? mlirMDImportLLVMIR : mlirMDModuleCreateParse;
  MlirStringRef sourceRef = toRef(source), nameRef = toRef(name);
  if (!mlirModuleIsNull(module))
    throw std::runtime_error("a module is already loaded");
  run(Access::Exclusive, [&] {
    module = read(context, sourceRef, nameRef);
    return !mlirModuleIsNull(module);
  });
}

MlirOperation Document::share() {
  MlirOperation op = mlirModuleGetOperation(getModule());
  isShared = true;
  return op;
}

void Document::recordAudit() {
  auto record = [](const MlirMDAuditEvent *event, void *data) {
    static_cast<Document *>(data)->events.push_back(
        {*event, toString(event->key), toString(event->pass),
         toString(event->reason)});
  };
  mlirMDContextSetAuditCallback(getContext(), record, this);
}

nb::list Document::takeDiagnostics() {
  nb::list result;
  if (!isBusy)
    for (const Message &message : std::exchange(messages, {}))
      result.append(nb::make_tuple(message.severity,
                                   describeLocation(message.location),
                                   toBytes(message.text)));
  return result;
}

nb::list Document::takeAudit() {
  getContext();
  nb::list result;
  for (const Event &event : std::exchange(events, {}))
    result.append(nb::make_tuple(static_cast<int>(event.fields.fate),
                                 describeLocation(event.fields.location),
                                 static_cast<int>(event.fields.family),
                                 toBytes(event.key),
                                 makeAttr(*this, event.fields.value),
                                 toBytes(event.pass), toBytes(event.reason)));
  return result;
}

static nb::bytes print(Document &document, bool generic, bool locations) {
  MlirOperation op = mlirModuleGetOperation(document.getModule());
  std::string text;
  document.run(Document::Access::Shared, [&] {
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsEnableDebugInfo(flags, locations, /*prettyForm=*/false);
    if (generic)
      mlirOpPrintingFlagsPrintGenericOpForm(flags);
    mlirOperationPrintWithFlags(op, flags, append, &text);
    mlirOpPrintingFlagsDestroy(flags);
    return true;
  });
  return toBytes(text);
}

static nb::bytes writeBytecode(Document &document) {
  MlirOperation op = mlirModuleGetOperation(document.getModule());
  std::string bytes;
  document.run(Document::Access::Shared, [&] {
    MlirOperation copy = mlirOperationClone(op);
    MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
    bool isWritten =
        mlirLogicalResultIsSuccess(mlirMDRunPipeline(
            mlirModuleFromOperation(copy),
            mlirStringRefCreateFromCString("md-prepare-bytecode"))) &&
        mlirLogicalResultIsSuccess(
            mlirOperationWriteBytecodeWithConfig(copy, config, append, &bytes));
    mlirBytecodeWriterConfigDestroy(config);
    mlirOperationDestroy(copy);
    return isWritten;
  });
  return toBytes(bytes);
}

static void runPipeline(Document &document, const nb::bytes &pipeline) {
  MlirModule module = document.getModule();
  MlirStringRef text = toRef(pipeline);
  document.run(Document::Access::Exclusive, [&] {
    return mlirLogicalResultIsSuccess(mlirMDRunPipeline(module, text));
  });
}

static nb::bytes exportLLVMIR(Document &document) {
  MlirModule module = document.getModule();
  std::string text;
  document.run(Document::Access::Exclusive, [&] {
    return mlirLogicalResultIsSuccess(
        mlirMDExportLLVMIR(module, append, &text));
  });
  return toBytes(text);
}

NB_MODULE(_native, module) {
  // Daemon threads and stored exceptions rightly hold objects at exit.
  nb::set_leak_warnings(false);
  nb::exception<Failure>(module, "Failure"); // NOLINT(bugprone-unused-raii)
  nb::class_<Document>(module, "Document")
      .def(nb::new_([](bool allowUnregistered, bool strict) {
        return std::make_shared<Document>(allowUnregistered, strict);
      }))
      .def("load", &Document::load)
      .def("record_audit", &Document::recordAudit)
      .def("take_diagnostics", &Document::takeDiagnostics)
      .def("take_audit", &Document::takeAudit)
      .def("root",
           [](Document &self) {
             return Op{self.shared_from_this(), self.share()};
           })
      .def("has_debug_info",
           [](Document &self) {
             MlirModule loaded = self.getModule();
             bool result = false;
             self.run(Document::Access::Shared, [&] {
               result = mlirMDModuleHasDebugInfo(loaded);
               return true;
             });
             return result;
           })
      .def("to_text", print)
      .def("to_bytecode", writeBytecode)
      .def("to_llvm_ir", exportLLVMIR)
      .def("run_pipeline", runPipeline);
  bindAttributes(module);
  bindCompilation(module);
  bindOperations(module);
}
