add_executable(bench_frames main.cpp)
target_link_libraries(bench_frames PRIVATE reeve::text)
reeve_warnings(bench_frames)
