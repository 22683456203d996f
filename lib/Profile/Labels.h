//===- Labels.h - Text for reports and pictures ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_LABELS_H
#define MD_LIB_PROFILE_LABELS_H

#include "mlir/IR/Location.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <string>

namespace mlir::md::profile {

/// `text` on one line: control characters, and any bytes above ASCII if it is
/// not UTF-8, are written as in MLIR's strings.
inline std::string makePrintable(StringRef text) {
  const llvm::UTF8 *start = text.bytes_begin();
  bool isUTF8 = llvm::isLegalUTF8String(&start, text.bytes_end());
  std::string result;
  for (unsigned char byte : text.bytes()) {
    if (llvm::isPrint(byte) || (isUTF8 && !llvm::isASCII(byte)))
      result += static_cast<char>(byte);
    else
      result += "\\" + llvm::toHex(byte);
  }
  return result;
}

/// `file:line`, or `?`.
inline std::string describeSource(Location loc) {
  auto position = loc->findInstanceOf<FileLineColLoc>();
  if (!position)
    return "?";
  return makePrintable(position.getFilename()) + ":" +
         std::to_string(position.getLine());
}

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_LABELS_H
