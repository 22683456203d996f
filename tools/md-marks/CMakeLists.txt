md_add_tool(md-marks md-marks.cpp LINK MDMarks)
target_link_options(md-marks PRIVATE LINKER:--as-needed)
