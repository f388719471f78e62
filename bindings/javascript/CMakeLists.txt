# reeve.wasm: the C API with no JavaScript of Emscripten's around it. src/machine.ts gives it what it imports.
cmake_minimum_required(VERSION 3.25)
project(reeve_wasm LANGUAGES CXX)

# The C API throws inside, while the modules behind it have no exceptions. Only this setting of longjmp suits both.
set(exceptions -fwasm-exceptions -sSUPPORT_LONGJMP=0)
add_compile_options(${exceptions} -DNDEBUG)
set(REEVE_C ON)
add_subdirectory(../.. reeve EXCLUDE_FROM_ALL)

# Every visitor of a page downloads this, so only the code that a turn spends its time in is built for speed.
set(cold c text draw explain edit mapgen evolve)
get_property(modules GLOBAL PROPERTY REEVE_MODULES)
foreach(module IN LISTS modules ITEMS c)
  target_compile_options(reeve_${module} PRIVATE $<IF:$<IN_LIST:${module},${cold}>,-Os,-O2>)
  set_target_properties(reeve_${module} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endforeach()

# `do` has the generator write these.
set(generated ${PROJECT_BINARY_DIR}/generated)
add_executable(wasm ${generated}/hooks.cpp)
target_link_libraries(wasm PRIVATE reeve::c)
set_target_properties(wasm PROPERTIES OUTPUT_NAME reeve SUFFIX .wasm LINK_DEPENDS ${generated}/exports.txt)
target_link_options(wasm PRIVATE ${exceptions} -O2 --no-entry -sEXPORTED_FUNCTIONS=@${generated}/exports.txt
                                 -sALLOW_MEMORY_GROWTH -Wno-version-check)
# With the stack below the data, an overflow traps and overwrites nothing.
target_link_options(wasm PRIVATE -sSTACK_SIZE=1MB LINKER:--stack-first)
