md_tablegen(TransformOps.td
  TransformOps.h.inc -gen-op-decls
  TransformOps.cpp.inc -gen-op-defs)
