# The examples of the C API, in C and Lua, and the program in its guide.
enable_language(C)

reeve_blocks(docs/c-api.md c code)
file(CONFIGURE OUTPUT guide.c CONTENT "@code@" @ONLY)
foreach(source IN ITEMS workers.c colony.c ${CMAKE_CURRENT_BINARY_DIR}/guide.c)
  cmake_path(GET source STEM name)
  add_executable(example_c_${name} ${source})
  target_link_libraries(example_c_${name} PRIVATE reeve::c)
  target_compile_options(example_c_${name} PRIVATE -pedantic -Wall -Wextra $<$<BOOL:${REEVE_STRICT}>:-Werror>)
  # Linking as C++ brings in the sanitizers, where the library was built with them.
  set_target_properties(example_c_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  add_test(NAME Example.c_${name} COMMAND example_c_${name})
endforeach()
reeve_blocks(docs/c-api.md text printed)
set_tests_properties(Example.c_guide PROPERTIES PASS_REGULAR_EXPRESSION "^${printed}$")

# LuaJIT cannot load a library that was built with the sanitizers, which leave out what is named Long.
add_test(NAME LongExample.lua
         COMMAND luajit ${PROJECT_SOURCE_DIR}/examples/lua/tour.lua ${PROJECT_SOURCE_DIR}/include/reeve/reeve.h
                 $<TARGET_FILE:reeve_c>)
