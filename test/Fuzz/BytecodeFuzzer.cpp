//===- BytecodeFuzzer.cpp - Any bytes must give an attribute or an error --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fuzzer.h"
#include "md/Dialect/MD/IR/MDDialect.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeImplementation.h"

using namespace mlir;

namespace {

/// Feeds the dialect's reader directly, since MLIR's own container does not
/// claim to withstand arbitrary bytes. An attribute is one that was read
/// before.
class ByteReader : public DialectBytecodeReader {
public:
  ByteReader(MLIRContext *context, ArrayRef<uint8_t> bytes)
      : context(context), bytes(bytes) {
    for (StringRef text :
         {R"("cold")", "1 : i32", "i32", "distinct[0]<>", "@f", "[]", "{}",
          "{branch_weights}", R"({"llvm.loop.unroll.count" = -1})"})
      known.push_back(parseAttribute(text, context));
  }

  void readAll(const BytecodeDialectInterface &dialect) {
    while (Attribute attr = dialect.readAttribute(*this)) {
      known.push_back(attr);
      for (StringRef key :
           {"x", "branch_weights", "llvm.loop.unroll.followup_all"})
        known.push_back(DictionaryAttr::get(context, {{key, attr}}));
    }
  }

  InFlightDiagnostic emitError(const Twine &message) const override {
    return mlir::emitError(UnknownLoc::get(context), message);
  }
  LogicalResult readVarInt(uint64_t &result) override {
    if (bytes.empty())
      return failure();
    result = bytes.consume_front();
    result = result < 192 ? result : UINT64_MAX >> (result - 192);
    return success();
  }
  LogicalResult readOptionalAttribute(Attribute &attr) override {
    uint64_t index = 0;
    LogicalResult result = readVarInt(index);
    attr = index < known.size() ? known[index] : Attribute();
    return result;
  }
  LogicalResult readAttribute(Attribute &attr) override {
    return success(succeeded(readOptionalAttribute(attr)) && attr);
  }
  MLIRContext *getContext() const override { return context; }
  uint64_t getBytecodeVersion() const override { return 6; }

  // The dialect reads none of these.
  FailureOr<const DialectVersion *>
  getDialectVersion(StringRef) const override {
    return failure();
  }
  LogicalResult readType(Type &) override { return failure(); }
  LogicalResult readSignedVarInt(int64_t &) override { return failure(); }
  FailureOr<APInt> readAPIntWithKnownWidth(unsigned) override {
    return failure();
  }
  FailureOr<APFloat>
  readAPFloatWithKnownSemantics(const llvm::fltSemantics &) override {
    return failure();
  }
  LogicalResult readString(StringRef &) override { return failure(); }
  LogicalResult readBlob(ArrayRef<char> &) override { return failure(); }
  LogicalResult readBool(bool &) override { return failure(); }
  FailureOr<AsmDialectResourceHandle> readResourceHandle() override {
    return failure();
  }

private:
  MLIRContext *context;
  ArrayRef<uint8_t> bytes;
  SmallVector<Attribute> known;
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // Making a context for each input would take most of the time.
  static MLIRContext context(MLIRContext::Threading::DISABLED);
  Dialect *dialect = context.getOrLoadDialect<md::MDDialect>();
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  ByteReader(&context, {data, size})
      .readAll(*cast<BytecodeDialectInterface>(dialect));
  return 0;
}
