//===- KindAttrs.td - Kinds declared in the IR ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_KINDATTRS_TD
#define MD_DIALECT_MD_IR_KINDATTRS_TD

include "md/Dialect/MD/IR/MDBase.td"

def MD_KindAttr : MD_Attr<"Kind", "kind"> {
  let summary = "Declares how the items under one key behave";
  let description = [{
    A list of these, as `md.kinds` on a module, holds for everything in it.

    ```mlir
    module attributes {md.kinds = [
      #md.kind<attach "acme.bank", nature = fact, combine = max, on = ["access"]>
    ]} {}
    ```

    The family is `prof`, `loop`, `attach`, `mark` or `fact`. `on` lists op names and
    the roles `access`, `allocation`, `branch`, `call`, `function`, `global`
    and `loop`; without it, any op will do. Prefer roles: they still hold after
    lowering.

    | `combine` | When two ops become one |
    |---|---|
    | `agree` | keeps a value that both have. The default for hints and facts |
    | `either` | keeps the value of the op that remains, else the other's |
    | `union` | keeps the operands of both. The default for marks |
    | `min`, `max` | takes the smaller or larger of each integer, if both have the item. Integers are signed, but `false` is less than `true` |
    | `add` | adds the integers. The default for profiles. A fact or an opaque item remains only if both have it |
    | `drop` | keeps nothing |

    The integers of a `profile` are counts, and are rescaled when the op is
    cloned.
  }];
  let parameters = (ins EnumParameter<MD_Family>:$family, "StringAttr":$key,
                        EnumParameter<MD_Nature>:$nature,
                        EnumParameter<MD_CombinePolicy>:$combine,
                        ArrayRefParameter<"StringAttr">:$carriers);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

#endif // MD_DIALECT_MD_IR_KINDATTRS_TD
