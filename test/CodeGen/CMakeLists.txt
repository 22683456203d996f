md_add_back_end_plugin(TestMachineMarks Marks/Inputs/TestMachineMarks.cpp)
set_target_properties(TestMachineMarks PROPERTIES EXCLUDE_FROM_ALL ON)
add_dependencies(check-md MDCodeGenPlugin StreamingStores TestMachineMarks)

if("pre-code-gen-callback" IN_LIST MD_CAPABILITIES)
  md_add_back_end_plugin(TestPreCodeGen Inputs/TestPreCodeGen.cpp)
  set_target_properties(TestPreCodeGen PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(check-md TestPreCodeGen)
endif()
