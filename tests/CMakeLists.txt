find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/support.cpp)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PRIVATE REEVE_PROGRAM="$<TARGET_FILE_DIR:reeve>/reeve")
target_compile_definitions(test_support PUBLIC REEVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC reeve::path GTest::gmock GTest::gtest_main)

# One program, test_NAME, for the files of tests/NAME. Of the suites named Long…, the sanitizers run a sample.
function(reeve_tests name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(sources)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
    # Tests are not timed, and GoogleTest's macros are slow to optimize.
    target_compile_options(test_${name} PRIVATE -O0)
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
  endif()
endfunction()

get_property(modules GLOBAL PROPERTY REEVE_MODULES)
foreach(module IN LISTS modules)
  reeve_tests(${module} reeve::${module} reeve::text)
endforeach()

set_source_files_properties(ai/small_cases_test.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

if(TARGET reeve_c)
  include(capi/tests.cmake)
endif()

find_package(nlohmann_json REQUIRED)
reeve_tests(cli nlohmann_json::nlohmann_json)
if(TARGET test_cli)
  add_dependencies(test_cli reeve)
  add_dependencies(test_io reeve)
  target_link_libraries(test_io PRIVATE nlohmann_json::nlohmann_json PkgConfig::reeve_formats)
endif()

# The real Freeciv server carries out Reeve's orders, and scores them against its own automation.
add_test(NAME LongFreecivServer.NoOrderAbortsAndReeveGainsMore
         COMMAND python3 -B ${PROJECT_SOURCE_DIR}/bench/freeciv/main.py --reeve $<TARGET_FILE:reeve>
                 --seeds 1 --turns 30 --every 10 --least 1.0)
set_tests_properties(LongFreecivServer.NoOrderAbortsAndReeveGainsMore PROPERTIES SKIP_RETURN_CODE 77)
if(TARGET reeve_live)
  add_test(NAME MicrortsServer.ServesOneConnectionAfterAnother
           COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/cli/microrts_test.py $<TARGET_FILE:reeve>)
  foreach(suite IN ITEMS StandIn Endings Refusals RealClient)
    add_test(NAME LongFreecivLive.${suite}
             COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/cli/freeciv_live_test.py $<TARGET_FILE:reeve> / ${suite})
    set_tests_properties(LongFreecivLive.${suite} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
  endforeach()
endif()
# It downloads Debian 13's server, so only `./dev toolchains` runs it.
add_test(NAME LongToolchain.Freeciv31CarriesOutOrders
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/newer_freeciv_test trixie $<TARGET_FILE:reeve>)
set_tests_properties(LongToolchain.Freeciv31CarriesOutOrders PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)

if(TARGET reeve-view)
  reeve_tests(viewer reeve_viewer)
  add_test(NAME LongViewer.RealClicksAndKeysWorkTheWindow
           COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/viewer/window_test.py $<TARGET_FILE:reeve-view> $<TARGET_FILE:reeve>)
elseif(REEVE_VIEWER)
  # CTest lists it among the tests that did not run.
  add_test(NAME Viewer.NeedsSdl2AndDearImGuiAndDejaVuSans COMMAND reeve-view)
  set_tests_properties(Viewer.NeedsSdl2AndDearImGuiAndDejaVuSans PROPERTIES DISABLED ON)
endif()

add_subdirectory(package)
