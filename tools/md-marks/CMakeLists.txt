md_add_tool(md-marks md-marks.cpp LINK MDMarks MDSupport)
