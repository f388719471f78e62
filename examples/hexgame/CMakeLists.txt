find_package(nlohmann_json REQUIRED)
add_executable(example_hexgame main.cpp edition.cpp mirror.cpp orders.cpp)
target_link_libraries(example_hexgame PRIVATE reeve::ai nlohmann_json::nlohmann_json)
reeve_warnings(example_hexgame)

# A worker leaves its city for the luxury that nobody works.
add_test(NAME Example.hexgame COMMAND sh -c "$<TARGET_FILE:example_hexgame> < ${CMAKE_CURRENT_SOURCE_DIR}/one_turn.jsonl")
set_tests_properties(Example.hexgame PROPERTIES PASS_REGULAR_EXPRESSION [=["job":"pit","path":.2.,"unit":7]=])
