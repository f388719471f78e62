# Takes the place of a past release's own CMakeLists.txt, so that its examples are given today's Reeve.
cmake_minimum_required(VERSION 3.25)
project(released C CXX)

find_package(reeve 0.1 REQUIRED COMPONENTS text c)
add_library(reeve_c ALIAS reeve::c)

# C is compiled with the release's header, as a game that only swaps the library was.
file(COPY include/reeve/reeve.h DESTINATION abi/reeve)
include_directories(BEFORE $<$<COMPILE_LANGUAGE:C>:${PROJECT_BINARY_DIR}/abi>)

enable_testing()
add_subdirectory(examples)

add_executable(lockstep tests/package/game/lockstep.cpp tests/package/game/scenarios.cpp)
target_link_libraries(lockstep PRIVATE reeve::reeve)
add_test(NAME lockstep COMMAND lockstep)
