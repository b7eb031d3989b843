# mpitc_fuzzer(NAME SOURCES...) declares mpitc-NAME-fuzzer. The reader's sources
# are compiled again, so that they are instrumented in every build.
function(mpitc_fuzzer Name)
  set(Flags -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  add_executable(mpitc-${Name}-fuzzer ${ARGN})
  target_compile_options(mpitc-${Name}-fuzzer PRIVATE ${Flags} -O1 -gline-tables-only)
  target_link_options(mpitc-${Name}-fuzzer PRIVATE ${Flags})
  target_link_libraries(mpitc-${Name}-fuzzer PRIVATE mpitc-mpi LLVM)
endfunction()

set(Lib ${PROJECT_SOURCE_DIR}/lib)
mpitc_fuzzer(baseline BaselineFuzzer.cpp ${Lib}/report/BaselineFormat.cpp)
mpitc_fuzzer(cache CacheFuzzer.cpp ${Lib}/scan/CacheEntry.cpp ${Lib}/ir/Storage.cpp)
