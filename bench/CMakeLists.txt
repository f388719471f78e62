# Each folder with a CMakeLists.txt holds one program, bench_NAME, that measures a module beside its peers.
include_directories(. ${PROJECT_SOURCE_DIR}/src)
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
