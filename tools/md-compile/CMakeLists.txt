md_add_tool(md-compile md-compile.cpp ProfileOptions.cpp
  LINK MDCodeGen MDProfile MDProfileCodeGen MDSupport)
md_export_symbols_for_plugins(md-compile)
