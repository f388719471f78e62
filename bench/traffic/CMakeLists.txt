find_package(fmt REQUIRED)

add_executable(bench_traffic main.cpp)
target_include_directories(bench_traffic PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_traffic PRIVATE reeve::io fmt::fmt)
reeve_warnings(bench_traffic)
