//===- Keywords.cpp - What LLVM writes on an instruction or a symbol ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Keywords.h"

#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/IR/Operation.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using mlir::md::detail::Keyword;

namespace {

/// Lists the keywords of a value.
struct Reader {
  void flag(StringRef name, bool isSet, function_ref<void()>) {
    if (isSet)
      keywords.push_back({name, ""});
  }
  void text(StringRef name, StringRef value, function_ref<void(StringRef)>) {
    if (!value.empty())
      keywords.push_back({name, value.str()});
  }
  /// Zero stands for no value.
  void number(StringRef name, uint64_t value, function_ref<bool(uint64_t)>) {
    if (value != 0)
      keywords.push_back({name, std::to_string(value)});
  }
  /// The first of `values` is the default.
  void choice(StringRef name, unsigned index, ArrayRef<StringRef> values,
              function_ref<void(unsigned)>) {
    if (index != 0)
      keywords.push_back(
          {name, index < values.size() ? values[index].str() : "unknown"});
  }

  SmallVector<Keyword, 4> keywords;
};

/// Gives a value one keyword.
struct Writer {
  void flag(StringRef name, bool, function_ref<void()> set) {
    if (name != wanted.name || !wanted.value.empty())
      return;
    set();
    isDone = true;
  }
  void text(StringRef name, StringRef, function_ref<void(StringRef)> set) {
    if (name != wanted.name || wanted.value.empty())
      return;
    set(wanted.value);
    isDone = true;
  }
  void number(StringRef name, uint64_t, function_ref<bool(uint64_t)> set) {
    uint64_t value = 0;
    if (name == wanted.name && !StringRef(wanted.value).getAsInteger(10, value))
      isDone = set(value);
  }
  void choice(StringRef name, unsigned, ArrayRef<StringRef> values,
              function_ref<void(unsigned)> set) {
    const StringRef *found = find(values, wanted.value);
    if (name != wanted.name || found == values.end())
      return;
    set(found - values.begin());
    isDone = true;
  }

  const Keyword &wanted;
  bool isDone = false;
};

} // namespace

// Each function below tells a reader or a writer of the keywords that a value
// can have: what they are now, and how to set them.

template <typename Visitor>
static void visitFlags(Instruction &x, Visitor &visit) {
  if (isa<OverflowingBinaryOperator, TruncInst>(x)) {
    visit.flag("nuw", x.hasNoUnsignedWrap(), [&] { x.setHasNoUnsignedWrap(); });
    visit.flag("nsw", x.hasNoSignedWrap(), [&] { x.setHasNoSignedWrap(); });
  }
  if (isa<PossiblyExactOperator>(x))
    visit.flag("exact", x.isExact(), [&] { x.setIsExact(); });
  if (isa<PossiblyNonNegInst>(x))
    visit.flag("nneg", x.hasNonNeg(), [&] { x.setNonNeg(); });
  if (auto *bits = dyn_cast<PossiblyDisjointInst>(&x))
    visit.flag("disjoint", bits->isDisjoint(),
               [&] { bits->setIsDisjoint(true); });
  if (auto *test = dyn_cast<ICmpInst>(&x))
    visit.flag("samesign", test->hasSameSign(), [&] { test->setSameSign(); });
  if (auto *address = dyn_cast<GetElementPtrInst>(&x)) {
    GEPNoWrapFlags flags = address->getNoWrapFlags();
    auto visitFlag = [&](StringRef name, GEPNoWrapFlags flag) {
      visit.flag(name, (flags & flag) == flag,
                 [&] { address->setNoWrapFlags(flags | flag); });
    };
    visitFlag("inbounds", GEPNoWrapFlags::inBounds());
    visitFlag("nusw", GEPNoWrapFlags::noUnsignedSignedWrap());
    visitFlag("nuw", GEPNoWrapFlags::noUnsignedWrap());
  }
  if (auto *slot = dyn_cast<AllocaInst>(&x)) {
    visit.flag("inalloca", slot->isUsedWithInAlloca(),
               [&] { slot->setUsedWithInAlloca(true); });
    visit.flag("swifterror", slot->isSwiftError(),
               [&] { slot->setSwiftError(true); });
  }
  if (!isa<FPMathOperator>(x))
    return;
  FastMathFlags flags = x.getFastMathFlags();
  auto visitFlag = [&](StringRef name, bool isSet,
                       void (FastMathFlags::*set)(bool)) {
    visit.flag(name, isSet, [&] {
      (flags.*set)(true);
      x.copyFastMathFlags(flags);
    });
  };
  visitFlag("reassoc", flags.allowReassoc(), &FastMathFlags::setAllowReassoc);
  visitFlag("nnan", flags.noNaNs(), &FastMathFlags::setNoNaNs);
  visitFlag("ninf", flags.noInfs(), &FastMathFlags::setNoInfs);
  visitFlag("nsz", flags.noSignedZeros(), &FastMathFlags::setNoSignedZeros);
  visitFlag("arcp", flags.allowReciprocal(),
            &FastMathFlags::setAllowReciprocal);
  visitFlag("contract", flags.allowContract(),
            &FastMathFlags::setAllowContract);
  visitFlag("afn", flags.approxFunc(), &FastMathFlags::setApproxFunc);
}

template <typename CallOrFunction, typename Visitor>
static void visitConvention(CallOrFunction &x, Visitor &visit) {
  visit.number("cc", x.getCallingConv(), [&](uint64_t convention) {
    if (convention <= CallingConv::MaxID)
      x.setCallingConv(convention);
    return convention <= CallingConv::MaxID;
  });
}

template <typename Visitor>
static void visitCall(CallBase &x, Visitor &visit) {
  visitConvention(x, visit);
  if (auto *call = dyn_cast<CallInst>(&x)) {
    auto visitKind = [&](StringRef name, CallInst::TailCallKind kind) {
      visit.flag(name, call->getTailCallKind() == kind,
                 [&] { call->setTailCallKind(kind); });
    };
    visitKind("tail", CallInst::TCK_Tail);
    visitKind("musttail", CallInst::TCK_MustTail);
    visitKind("notail", CallInst::TCK_NoTail);
  }
  auto *code = dyn_cast<InlineAsm>(x.getCalledOperand());
  if (!code)
    return;
  bool hasEffects = code->hasSideEffects(), aligns = code->isAlignStack(),
       isIntel = code->getDialect() == InlineAsm::AD_Intel,
       unwinds = code->canThrow();
  auto visitFlag = [&](StringRef name, bool &flag) {
    visit.flag(name, flag, [&] {
      flag = true;
      x.setCalledOperand(InlineAsm::get(
          code->getFunctionType(), code->getAsmString(),
          code->getConstraintString(), hasEffects, aligns,
          isIntel ? InlineAsm::AD_Intel : InlineAsm::AD_ATT, unwinds));
    });
  };
  visitFlag("sideeffect", hasEffects);
  visitFlag("alignstack", aligns);
  visitFlag("inteldialect", isIntel);
  visitFlag("unwind", unwinds);
}

template <typename Visitor>
static void visitVariable(GlobalVariable &x, Visitor &visit) {
  visit.flag("externally_initialized", x.isExternallyInitialized(),
             [&] { x.setExternallyInitialized(true); });
  visit.choice("code_model", x.getCodeModelRaw(),
               {"", "tiny", "small", "kernel", "medium", "large"},
               [&](unsigned model) {
                 if (model != 0)
                   x.setCodeModel(CodeModel::Model(model - 1));
               });
  GlobalValue::SanitizerMetadata checks;
  if (x.hasSanitizerMetadata())
    checks = x.getSanitizerMetadata();
  auto visitFlag = [&](StringRef name, bool isSet, function_ref<void()> set) {
    visit.flag(name, isSet, [&] {
      set();
      x.setSanitizerMetadata(checks);
    });
  };
  visitFlag("no_sanitize_address", checks.NoAddress,
            [&] { checks.NoAddress = true; });
  visitFlag("no_sanitize_hwaddress", checks.NoHWAddress,
            [&] { checks.NoHWAddress = true; });
  visitFlag("sanitize_memtag", checks.Memtag, [&] { checks.Memtag = true; });
  visitFlag("sanitize_address_dyninit", checks.IsDynInit,
            [&] { checks.IsDynInit = true; });
}

template <typename ObjectT, typename Visitor>
static void visitPlacement(ObjectT &x, Visitor &visit) {
  visit.text("section", x.getSection(),
             [&](StringRef name) { x.setSection(name); });
  visit.number("align", x.getAlign() ? x.getAlign()->value() : 0,
               [&](uint64_t bytes) {
                 if (!isPowerOf2_64(bytes) || bytes > Value::MaximumAlignment)
                   return false;
                 x.setAlignment(Align(bytes));
                 return true;
               });
}

template <typename Visitor>
static void visitSymbol(GlobalValue &x, Visitor &visit) {
  // A local symbol is local to its library anyway, and has no visibility.
  if (!x.hasLocalLinkage()) {
    visit.flag("dso_local", x.isDSOLocal(), [&] { x.setDSOLocal(true); });
    visit.flag("hidden", x.hasHiddenVisibility(),
               [&] { x.setVisibility(GlobalValue::HiddenVisibility); });
    visit.flag("protected", x.hasProtectedVisibility(),
               [&] { x.setVisibility(GlobalValue::ProtectedVisibility); });
    visit.flag("dllimport", x.hasDLLImportStorageClass(), [&] {
      x.setDLLStorageClass(GlobalValue::DLLImportStorageClass);
    });
    visit.flag("dllexport", x.hasDLLExportStorageClass(), [&] {
      x.setDLLStorageClass(GlobalValue::DLLExportStorageClass);
    });
  }
  auto visitAddress = [&](StringRef name, GlobalValue::UnnamedAddr kind) {
    visit.flag(name, x.getUnnamedAddr() == kind,
               [&] { x.setUnnamedAddr(kind); });
  };
  visitAddress("unnamed_addr", GlobalValue::UnnamedAddr::Global);
  visitAddress("local_unnamed_addr", GlobalValue::UnnamedAddr::Local);
  visit.text("partition", x.getPartition(),
             [&](StringRef name) { x.setPartition(name); });
  // It is part of the symbol's type, and so cannot be changed.
  visit.number("addrspace", x.getAddressSpace(),
               [](uint64_t) { return false; });

  if (auto *function = dyn_cast<Function>(&x)) {
    visitConvention(*function, visit);
    visitPlacement(*function, visit);
    visit.text("gc", function->hasGC() ? StringRef(function->getGC()) : "",
               [&](StringRef name) { function->setGC(name.str()); });
    return;
  }
  visit.choice(
      "thread_local", x.getThreadLocalMode(),
      {"", "generaldynamic", "localdynamic", "initialexec", "localexec"},
      [&](unsigned mode) {
        x.setThreadLocalMode(GlobalValue::ThreadLocalMode(mode));
      });
  if (auto *variable = dyn_cast<GlobalVariable>(&x)) {
    visitPlacement(*variable, visit);
    visitVariable(*variable, visit);
  }
}

template <typename Visitor>
static void visitKeywords(Value &value, Visitor &visit) {
  if (auto *symbol = dyn_cast<GlobalValue>(&value))
    visitSymbol(*symbol, visit);
  if (auto *instruction = dyn_cast<Instruction>(&value))
    visitFlags(*instruction, visit);
  if (auto *call = dyn_cast<CallBase>(&value))
    visitCall(*call, visit);
}

SmallVector<Keyword, 4>
mlir::md::detail::getKeywords(const llvm::Value &value) {
  Reader reader;
  visitKeywords(const_cast<llvm::Value &>(value), reader);
  return std::move(reader.keywords);
}

bool mlir::md::detail::setKeyword(llvm::Value &value, const Keyword &keyword) {
  Writer writer{keyword};
  visitKeywords(value, writer);
  return writer.isDone;
}

/// Gives a function the constant that stands before its entry, or after it.
static bool setData(Value &target, StringRef name, Metadata *metadata) {
  auto *function = dyn_cast<Function>(&target);
  auto *data = mdconst::dyn_extract_or_null<Constant>(metadata);
  if (!function || !data || (name != "prefix" && name != "prologue"))
    return false;
  if (name == "prefix")
    function->setPrefixData(data);
  else
    function->setPrologueData(data);
  return true;
}

llvm::LogicalResult
mlir::md::detail::exportKeywords(Operation *op, NamedAttribute item,
                                 llvm::Value &target, NodeExporter &nodes,
                                 StringRef stage, AuditLog &log) {
  for (Attribute node : unpackOperands(item.getValue())) {
    ArrayRef<Attribute> parts = cast<NodeAttr>(node).getOperands();
    auto report = [&](Fate fate, const Twine &reason) {
      log.add(fate, op->getLoc(), Family::Attach, {item.getName(), node}, stage,
              reason);
    };
    Keyword keyword = {cast<StringAttr>(parts.front()).getValue(), ""};
    bool isSet = false;
    if (parts.size() == 2 && !isa<StringAttr>(parts.back())) {
      FailureOr<llvm::Metadata *> data = nodes.exportMetadata(op, parts.back());
      if (failed(data))
        return failure();
      isSet = setData(target, keyword.name, *data);
    } else {
      if (parts.size() == 2)
        keyword.value = cast<StringAttr>(parts.back()).str();
      // `tail` promises that the callee leaves the stack of the caller alone.
      // The value, if any, is the caller of which that was said.
      auto *call = dyn_cast<CallInst>(&target);
      if (call && keyword.name == "tail" && !keyword.value.empty() &&
          std::exchange(keyword.value, "") != call->getFunction()->getName()) {
        report(Fate::Erased, "the call is in another function now");
        continue;
      }
      isSet = setKeyword(target, keyword);
    }
    if (!isSet)
      report(Fate::Dropped, "LLVM has no such keyword for '" +
                                op->getName().getStringRef() + "'");
  }
  return success();
}
