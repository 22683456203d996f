md_tablegen(MDAttrs.td
  MDDialect.h.inc "-gen-dialect-decls -dialect=md"
  MDDialect.cpp.inc "-gen-dialect-defs -dialect=md"
  MDEnums.h.inc -gen-enum-decls
  MDEnums.cpp.inc -gen-enum-defs
  MDAttrs.h.inc "-gen-attrdef-decls -attrdefs-dialect=md"
  MDAttrs.cpp.inc "-gen-attrdef-defs -attrdefs-dialect=md")
md_tablegen(MDInterfaces.td
  MDInterfaces.h.inc -gen-op-interface-decls
  MDInterfaces.cpp.inc -gen-op-interface-defs)
md_tablegen(LLVMOps.td
  LLVMOps.h.inc -gen-op-decls
  LLVMOps.cpp.inc -gen-op-defs)
md_tablegen(MarkOps.td
  MarkOps.h.inc -gen-op-decls
  MarkOps.cpp.inc -gen-op-defs)
md_tablegen(FactOps.td
  FactOps.h.inc -gen-op-decls
  FactOps.cpp.inc -gen-op-defs)
