//===- Compilation.cpp - The compiler and the JIT -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Document.h"

#include "md-c/JIT.h"

using namespace mlir::md;
using namespace mlir::md::python;

namespace {

/// The options of one compilation, and the verdicts that it gives.
class Options {
public:
  Options(unsigned optLevel, const nb::bytes &triple, const nb::bytes &cpu,
          const nb::bytes &features, bool debugInfo, bool explain,
          bool generateProfile) {
    mlirMDCompileOptionsSetOptLevel(raw, optLevel);
    mlirMDCompileOptionsSetTarget(raw, toRef(triple), toRef(cpu),
                                  toRef(features));
    mlirMDCompileOptionsSetDebugInfo(raw, debugInfo);
    mlirMDCompileOptionsSetProfileGenerate(raw, generateProfile);
    if (explain)
      mlirMDCompileOptionsSetVerdictCallback(raw, record, this);
  }
  Options(const Options &) = delete;
  ~Options() { mlirMDCompileOptionsDestroy(raw); }

  MlirMDCompileOptions get() const { return raw; }

  void addProfile(const nb::bytes &profile, const nb::bytes &name) {
    mlirMDCompileOptionsAddProfile(raw, toRef(profile), toRef(name));
  }

  void setLowering(const nb::bytes &pipeline, unsigned indexBitwidth,
                   bool vectorizeOuterLoops) {
    mlirMDCompileOptionsSetPipeline(raw, toRef(pipeline));
    mlirMDCompileOptionsSetIndexBitwidth(raw, indexBitwidth);
    mlirMDCompileOptionsSetVectorizeOuterLoops(raw, vectorizeOuterLoops);
  }

  void checkFacts() { mlirMDCompileOptionsSetCheckFacts(raw, true); }

  void explainAllLoops() { mlirMDCompileOptionsSetExplainAllLoops(raw, true); }

  nb::list getVerdicts() const {
    nb::list result;
    for (const Verdict &one : verdicts)
      result.append(nb::make_tuple(
          toBytes(one.file), one.fields.line, one.fields.column,
          toBytes(one.function), toBytes(one.hint), one.fields.isClaim,
          one.fields.applied, toBytes(one.detail), toBytes(one.warning)));
    return result;
  }

private:
  struct Verdict {
    MlirMDVerdict fields;
    std::string file, function, hint, detail, warning;
  };

  static void record(const MlirMDVerdict *one, void *self) {
    static_cast<Options *>(self)->verdicts.push_back(
        {*one, toString(one->file), toString(one->function),
         toString(one->hint), toString(one->detail), toString(one->warning)});
  }

  MlirMDCompileOptions raw = mlirMDCompileOptionsCreate();
  std::vector<Verdict> verdicts;
};

/// Code in the JIT.
class Code {
public:
  Code(Document &document, const Options &options, bool checkBounds,
       const nb::list &libraries) {
    std::vector<std::string> paths;
    for (nb::handle path : libraries)
      paths.push_back(toString(toRef(nb::cast<nb::bytes>(path))));
    std::vector<MlirStringRef> refs;
    for (const std::string &path : paths)
      refs.push_back(toRef(path));
    MlirModule module = document.getModule();
    document.run(Document::Access::Exclusive, [&] {
      jit = mlirMDJITCreate(module, options.get(),
                            checkBounds ? MlirMDRuntimeChecksBounds
                                        : MlirMDRuntimeChecksShapes,
                            refs.size(), refs.data());
      return !mlirMDJITIsNull(jit);
    });
  }
  Code(const Code &) = delete;

  // This runs the module's own destructors.
  ~Code() {
    runGuarded([&] { mlirMDJITDestroy(jit); }, /*deepStack=*/false);
  }

  nb::bytes getLLVMType(const nb::bytes &name) const {
    return toBytes(mlirMDJITGetLLVMType(jit, toRef(name)));
  }

  /// Returns why the call crashed, or nothing.
  nb::bytes call(const nb::bytes &name, uintptr_t slots) const {
    MlirMDPackedFunction function = mlirMDJITLookupPacked(jit, toRef(name));
    if (!function)
      throw nb::key_error("no such function");
    std::string crash;
    {
      nb::gil_scoped_release unlocked;
      crash = runGuarded([&] { function(reinterpret_cast<void **>(slots)); },
                         /*deepStack=*/false);
    }
    if (!crash.empty())
      mlirMDJITResetChecks(jit);
    return toBytes(crash);
  }

  nb::bytes writeProfile() const {
    std::string profile;
    require(mlirMDJITWriteProfile(jit, append, &profile));
    return toBytes(profile);
  }

  void resetProfile() const { require(mlirMDJITResetProfile(jit)); }

private:
  static void require(MlirLogicalResult result) {
    if (mlirLogicalResultIsFailure(result))
      throw nb::value_error("the code collects no profile");
  }

  MlirMDJIT jit = {};
};

} // namespace

static nb::bytes compile(Document &document, const Options &options,
                         unsigned kind) {
  if (kind > MlirMDOutputObject)
    throw nb::value_error("no such kind of output");
  MlirModule module = document.getModule();
  std::string output;
  document.run(Document::Access::Exclusive, [&] {
    return mlirLogicalResultIsSuccess(
        mlirMDCompile(module, options.get(),
                      static_cast<MlirMDOutputKind>(kind), append, &output));
  });
  return toBytes(output);
}

void python::bindCompilation(nb::module_ &module) {
  nb::class_<Options>(module, "Options")
      .def(nb::init<unsigned, const nb::bytes &, const nb::bytes &,
                    const nb::bytes &, bool, bool, bool>())
      .def("add_profile", &Options::addProfile)
      .def("set_lowering", &Options::setLowering)
      .def("check_facts", &Options::checkFacts)
      .def("explain_all_loops", &Options::explainAllLoops)
      .def("verdicts", &Options::getVerdicts);
  nb::class_<Code>(module, "Code")
      .def(nb::init<Document &, const Options &, bool, const nb::list &>())
      .def("llvm_type", &Code::getLLVMType)
      .def("call", &Code::call)
      .def("write_profile", &Code::writeProfile)
      .def("reset_profile", &Code::resetProfile);
  module.def("compile", compile);
}
