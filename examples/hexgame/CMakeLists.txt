find_package(nlohmann_json REQUIRED)
add_executable(example_hexgame main.cpp edition.cpp mirror.cpp orders.cpp)
target_link_libraries(example_hexgame PRIVATE reeve::ai nlohmann_json::nlohmann_json)
reeve_warnings(example_hexgame)
