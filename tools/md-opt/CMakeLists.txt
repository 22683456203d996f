md_add_tool(md-opt md-opt.cpp LINK MDInitAll MDSupport)
md_export_symbols_for_plugins(md-opt)
