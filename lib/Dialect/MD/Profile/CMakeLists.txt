md_add_library(MDProfile Passes.cpp LINK MDDialect)
