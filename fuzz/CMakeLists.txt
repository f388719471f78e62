file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(reeve-fuzz ${sources})
target_include_directories(reeve-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(reeve-fuzz PRIVATE reeve::io)
target_link_options(reeve-fuzz PRIVATE -fsanitize=fuzzer)
reeve_warnings(reeve-fuzz)

# The preset counts branches everywhere. Only the readers repay the cost of tracing comparisons too.
foreach(reader reeve_text reeve_io)
  target_compile_options(${reader} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
