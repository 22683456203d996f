md_add_tool(md-lsp-server md-lsp-server.cpp LINK MDInitAll)
