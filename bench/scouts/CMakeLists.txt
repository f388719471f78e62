find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench_scouts ${sources})
target_include_directories(bench_scouts PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_scouts PRIVATE reeve::io fmt::fmt)
reeve_warnings(bench_scouts)
