add_subdirectory(common)
add_subdirectory(fixes)
add_subdirectory(api)
add_subdirectory(buffers)
add_subdirectory(handles)
add_subdirectory(messages)

mpitc_library(rules
  Coverage.cpp
  Decoding.cpp
  RootMemo.cpp
  Run.cpp
  SmallJobs.cpp
  Wrappers.cpp
  USES flow-summaries rules-api rules-buffers rules-handles rules-messages)
target_precompile_headers(mpitc-rules REUSE_FROM mpitc-rules-common)
