//===- compile.c - Passes, translation and the JIT, from C ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// RUN: %{outside} md-test-capi-compile 2>&1 | FileCheck %s

#include "Inputs/Common.h"
#include "md-c/Guard.h"
#include "md-c/JIT.h"
#include "md-c/Keeper.h"
#include "md-c/Target.h"

#include <string.h>

#define SUCCEEDS(call) EXPECT(mlirLogicalResultIsSuccess(call))
#define FAILS(call) EXPECT(mlirLogicalResultIsFailure(call))

static const char *const sum =
    "func.func @sum(%n: i64) -> i64 {\n"
    "  %c0 = arith.constant 0 : i64\n"
    "  %c1 = arith.constant 1 : i64\n"
    "  %ok = arith.cmpi sge, %n, %c0 : i64\n"
    "  cf.assert %ok, \"n is negative\"\n"
    "  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> i64 : i64 "
    "{\n"
    "    %x = arith.xori %s, %i : i64\n"
    "    %t = arith.addi %x, %n : i64\n"
    "    scf.yield %t : i64\n"
    "  } {md.loop = #md.loop<unroll.count = 4, mustprogress>}\n"
    "  return %r : i64\n"
    "}\n";

static MlirContext context;
static const MlirModule noModule;
static const MlirMDCompileOptions defaults;

typedef struct Buffer {
  char data[1 << 14];
  size_t length;
} Buffer;

static void collect(MlirStringRef text, void *userData) {
  Buffer *buffer = userData;
  EXPECT(buffer->length + text.length < sizeof(buffer->data));
  memcpy(buffer->data + buffer->length, text.data, text.length);
  buffer->length += text.length;
}

static void printEvent(const MlirMDAuditEvent *event, void *userData) {
  (void)userData;
  if (event->fate == MlirMDFateMoved && event->family == MlirMDFamilyLoop)
    fprintf(stderr, "moved %.*s in %.*s\n", (int)event->key.length,
            event->key.data, (int)event->pass.length, event->pass.data);
}

static void printVerdict(const MlirMDVerdict *verdict, void *userData) {
  (void)userData;
  fprintf(stderr, "line %u: %.*s: applied = %d\n", verdict->line,
          (int)verdict->hint.length, verdict->hint.data, verdict->applied);
}

static void testKeeper(void) {
  MlirModule module = parse(context, sum);
  MlirPassManager passes = mlirPassManagerCreate(context);
  SUCCEEDS(mlirMDInstallKeeper(passes));
  SUCCEEDS(
      mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(passes),
                                   str("convert-scf-to-cf"), print, NULL));
  mlirMDContextSetAuditCallback(context, printEvent, NULL);
  // CHECK: moved unroll.count in convert-scf-to-cf
  SUCCEEDS(mlirPassManagerRunOnOp(passes, mlirModuleGetOperation(module)));
  mlirMDContextSetAuditCallback(context, NULL, NULL);
  mlirPassManagerDestroy(passes);

  // CHECK-NEXT: 'func.func' is not lowered far enough
  FAILS(mlirMDExportLLVMIR(module, print, NULL));
  // CHECK-NEXT: invalid pipeline: {{.*}}'no-such-pass'
  FAILS(mlirMDRunPipeline(module, str("no-such-pass")));
  SUCCEEDS(mlirMDRunPipeline(module, str("builtin.module(md-lower-to-llvm)")));

  static Buffer text;
  SUCCEEDS(mlirMDExportLLVMIR(module, collect, &text));
  EXPECT(strstr(text.data, "!{!\"llvm.loop.unroll.count\", i32 4}"));
  MlirModule back = mlirMDImportLLVMIR(context, str(text.data), str("sum.ll"));
  // CHECK: !{!"llvm.loop.unroll.count", i32 4}
  SUCCEEDS(mlirMDExportLLVMIR(back, print, NULL));
  EXPECT(!mlirMDModuleHasDebugInfo(back));
  mlirModuleDestroy(back);
  mlirModuleDestroy(module);

  // CHECK: this is LLVM IR, not MLIR
  EXPECT(mlirModuleIsNull(
      mlirMDModuleCreateParse(context, str(text.data), str("sum.ll"))));
  // CHECK-NEXT: diagnostic at {{.*}}bad.ll
  EXPECT(mlirModuleIsNull(
      mlirMDImportLLVMIR(context, str("define nonsense"), str("bad.ll"))));
  // CHECK: mlirMDInstallKeeper: error: 'passManager' is null
  FAILS(mlirMDInstallKeeper((MlirPassManager){NULL}));
  // CHECK-NEXT: mlirMDRunPipeline: error: 'module' is null
  FAILS(mlirMDRunPipeline(noModule, str("cse")));
}

static void testCompiler(MlirModule module) {
  MlirMDCompileOptions options = mlirMDCompileOptionsCreate();
  mlirMDCompileOptionsSetVerdictCallback(options, printVerdict, NULL);
  static Buffer object;
  // CHECK-NEXT: line 6: unroll.count = 4: applied = 1
  SUCCEEDS(
      mlirMDCompile(module, options, MlirMDOutputObject, collect, &object));
  EXPECT(memcmp(object.data, "\177ELF", 4) == 0);

  // CHECK-NEXT: 'kind' has the unknown value 7
  FAILS(mlirMDCompile(module, options, (MlirMDOutputKind)7, print, NULL));
  // CHECK-NEXT: 'callback' is null
  FAILS(mlirMDCompile(module, options, MlirMDOutputObject, NULL, NULL));
  // CHECK-NEXT: cannot read the pipeline
  // CHECK: in 'polish'
  mlirMDCompileOptionsSetPipeline(options, str("cse,polish"));
  FAILS(mlirMDCompile(module, options, MlirMDOutputObject, print, NULL));
  mlirMDCompileOptionsSetPipeline(options, str("cse"));
  // CHECK-NEXT: index has 16, 32 or 64 bits, not 7
  mlirMDCompileOptionsSetIndexBitwidth(options, 7);
  FAILS(mlirMDCompile(module, options, MlirMDOutputObject, print, NULL));
  // CHECK-NEXT: 'abacus' is not a processor
  mlirMDCompileOptionsSetTarget(options, str(""), str("abacus"), str(""));
  FAILS(mlirMDCompile(module, options, MlirMDOutputObject, print, NULL));
  // CHECK-NEXT: the optimization level is from 0 to 3, not 9
  mlirMDCompileOptionsSetOptLevel(options, 9);
  FAILS(mlirMDCompile(module, options, MlirMDOutputObject, print, NULL));
  // CHECK-NEXT: diagnostic {{.*}}junk.profdata
  mlirMDCompileOptionsAddProfile(options, str("junk"), str("junk.profdata"));
  FAILS(mlirMDCompile(module, options, MlirMDOutputObject, print, NULL));
  mlirMDCompileOptionsDestroy(options);
}

static void callWithNegative(void *jit) {
  int64_t n = -1, result = 0;
  mlirMDJITLookupPacked(*(MlirMDJIT *)jit, str("sum"))((void *[]){&n, &result});
}

static void testJIT(MlirModule module) {
  MlirMDCompileOptions options = mlirMDCompileOptionsCreate();
  mlirMDCompileOptionsSetProfileGenerate(options, true);
  MlirMDJIT jit =
      mlirMDJITCreate(module, options, MlirMDRuntimeChecksNone, 0, NULL);
  EXPECT(!mlirMDJITIsNull(jit));
  EXPECT(mlirMDJITLookup(jit, str("sum")) && !mlirMDJITLookup(jit, str("x")));
  EXPECT(mlirStringRefEqual(mlirMDJITGetLLVMType(jit, str("sum")),
                            str("i64 (i64)")));

  // CHECK-NEXT: guard says: n is negative
  fprintf(stderr, "guard says: ");
  FAILS(mlirMDRunGuarded(callWithNegative, false, print, &jit));
  fprintf(stderr, "\n");
  SUCCEEDS(mlirMDJITResetProfile(jit));

  int64_t n = 3, result = 0;
  mlirMDJITLookupPacked(jit, str("sum"))((void *[]){&n, &result});
  EXPECT(result == 10);
  static Buffer profile;
  SUCCEEDS(mlirMDJITWriteProfile(jit, collect, &profile));
  mlirMDJITDestroy(jit);

  mlirMDCompileOptionsSetProfileGenerate(options, false);
  mlirMDCompileOptionsSetOptLevel(options, 0);
  mlirMDCompileOptionsAddProfile(
      options, mlirStringRefCreate(profile.data, profile.length), str("run"));
  // CHECK: !{!"function_entry_count", i64 1}
  SUCCEEDS(mlirMDCompile(module, options, MlirMDOutputLLVMIR, print, NULL));
  mlirMDCompileOptionsDestroy(options);

  // CHECK: cannot load the code: {{.*}}no-such-library.so
  MlirStringRef library = str("./no-such-library.so");
  EXPECT(mlirMDJITIsNull(
      mlirMDJITCreate(module, defaults, MlirMDRuntimeChecksNone, 1, &library)));
  jit = mlirMDJITCreate(module, defaults, MlirMDRuntimeChecksNone, 0, NULL);
  // CHECK-NEXT: the code was not compiled to generate a profile
  FAILS(mlirMDJITResetProfile(jit));
  mlirMDJITDestroy(jit);
  // CHECK-NEXT: mlirMDJITLookup: error: 'jit' is null
  EXPECT(!mlirMDJITLookup((MlirMDJIT){NULL}, str("sum")));
}

static void testChecks(void) {
  MlirModule module = parse(
      context, "func.func @sum(%n: i64 {md.fact = #md.fact<range = [0, 9]>})"
               " -> i64 { return %n : i64 }");
  MlirMDCompileOptions options = mlirMDCompileOptionsCreate();
  mlirMDCompileOptionsSetCheckFacts(options, true);
  MlirMDJIT jit =
      mlirMDJITCreate(module, options, MlirMDRuntimeChecksNone, 0, NULL);
  // CHECK-NEXT: false: range: argument 0 of @sum breaks
  // CHECK-NEXT: note: the value is -1
  FAILS(mlirMDRunGuarded(callWithNegative, false, print, &jit));
  mlirMDJITDestroy(jit);
  mlirMDCompileOptionsDestroy(options);
  mlirModuleDestroy(module);
}

int main(void) {
  mlirMDRegisterAllPasses();
  context = createContext();
  testKeeper();
  MlirModule module = parse(context, sum);
  testCompiler(module);
  testJIT(module);
  testChecks();
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return 0;
}
