# Each example is built from the public headers alone, and run as a test. So is the C++ of the README and the tutorial.

# Sets `result` to a page's blocks in one language, joined.
function(reeve_blocks page language result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${page})
  file(READ ${PROJECT_SOURCE_DIR}/${page} text)
  set(blocks "")
  while(text MATCHES "```${language}\n([^`]*)```(.*)")
    string(APPEND blocks "${CMAKE_MATCH_1}")
    set(text "${CMAKE_MATCH_2}")
  endwhile()
  set(${result} "${blocks}" PARENT_SCOPE)
endfunction()

reeve_blocks(README.md cpp code)
file(CONFIGURE OUTPUT readme.cpp CONTENT "@code@" @ONLY)
reeve_blocks(docs/tutorial.md cpp code)
file(CONFIGURE OUTPUT tutorial.cpp CONTENT "@code@" @ONLY)

file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples ITEMS ${CMAKE_CURRENT_BINARY_DIR}/readme.cpp ${CMAKE_CURRENT_BINARY_DIR}/tutorial.cpp)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE reeve::text)
  target_compile_options(example_${name} PRIVATE -O0)
  add_test(NAME Example.${name} COMMAND example_${name})
endforeach()

reeve_blocks(docs/tutorial.md text printed)
string(REGEX REPLACE "[.^()]" "\\\\\\0" printed "${printed}")
set_tests_properties(Example.tutorial PROPERTIES PASS_REGULAR_EXPRESSION "^${printed}$")

add_subdirectory(hexgame)

if(TARGET reeve_c)
  add_subdirectory(c)
endif()
