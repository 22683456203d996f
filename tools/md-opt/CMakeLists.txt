md_add_tool(md-opt md-opt.cpp LINK MDInitAll MDSupport)
