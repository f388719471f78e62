find_package(fmt REQUIRED)

add_executable(bench_empires main.cpp)
target_link_libraries(bench_empires PRIVATE reeve::text fmt::fmt)
reeve_warnings(bench_empires)
