find_package(fmt REQUIRED)

add_executable(bench_workers main.cpp)
target_link_libraries(bench_workers PRIVATE reeve::text fmt::fmt)
reeve_warnings(bench_workers)
