md_add_tool(md-bench-marks marks/driver.cpp LINK MDCodeGen)
set_target_properties(md-bench-marks PROPERTIES EXCLUDE_FROM_ALL ON)
