mpitc_library(report
  Annotations.cpp
  Baseline.cpp
  BaselineFormat.cpp
  BaselineVersion1.cpp
  CallList.cpp
  CallText.cpp
  Configurations.cpp
  Drawing.cpp
  Failures.cpp
  Html.cpp
  Identity.cpp
  Json.cpp
  Manual.cpp
  Places.cpp
  Progress.cpp
  Sarif.cpp
  Statistics.cpp
  Summary.cpp
  Text.cpp
  USES fix scan)
target_compile_definitions(mpitc-report PRIVATE MPITC_VERSION="${PROJECT_VERSION}")
target_precompile_headers(mpitc-report PRIVATE Formats.h <llvm/Support/JSON.h>)

# --explain prints the manual's own pages. A new one comes with a change to
# the index among them, which has CMake look again.
file(GLOB Pages ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${Pages})
set(Table "")
foreach(Page IN LISTS Pages)
  cmake_path(GET Page STEM Name)
  file(READ ${Page} Text)
  string(APPEND Table "{\"${Name}\", R\"page(${Text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT Pages.inc CONTENT "@Table@" @ONLY)

# The page of --format=html, with its style and its scripts inside.
set(Style page/report.css)
set(Script page/elements.js page/layout.js page/findings.js page/calls.js page/main.js)
set(Page page/report.html)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${Style} ${Script} ${Page})
foreach(Part Style Script Page)
  set(${Part}Text "")
  foreach(Source IN LISTS ${Part})
    file(READ ${Source} Text)
    string(APPEND ${Part}Text "${Text}")
  endforeach()
endforeach()
string(CONFIGURE "${PageText}" PageText @ONLY)
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"page(@PageText@)page\"\n" @ONLY)

target_include_directories(mpitc-report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
