if(NOT MPITC_HAS_LSP)
  mpitc_library(server WithoutLsp.cpp USES report)
  return()
endif()

mpitc_library(server
  Changes.cpp
  Documents.cpp
  Hover.cpp
  Messages.cpp
  Positions.cpp
  Recheck.cpp
  Scheduler.cpp
  Server.cpp
  Subprocess.cpp
  Workspace.cpp
  USES report)
target_compile_definitions(mpitc-server PRIVATE MPITC_VERSION="${PROJECT_VERSION}")
target_precompile_headers(mpitc-server PRIVATE <scan/Account.h> <llvm/Support/JSON.h>)
