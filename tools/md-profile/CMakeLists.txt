md_add_tool(md-profile md-profile.cpp LINK MDInitAll MDSupport)
