# A game's own project. The package tests copy it out of the checkout, and give it Reeve in each way.
cmake_minimum_required(VERSION 3.25)
project(game CXX)

if(REEVE_URL)
  include(FetchContent)
  FetchContent_Declare(reeve GIT_REPOSITORY ${REEVE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(reeve)
else()
  find_package(reeve 0.1 REQUIRED COMPONENTS ${REEVE_PARTS})
endif()

add_executable(lockstep lockstep.cpp scenarios.cpp)
target_link_libraries(lockstep PRIVATE reeve::reeve)

if(io IN_LIST REEVE_PARTS)
  add_executable(picture picture.cpp)
  target_link_libraries(picture PRIVATE reeve::io)
endif()
