reeve_tests(capi reeve::c reeve::text)

# The misuse tests call whatever reeve.h declares, so a new function cannot be left out.
set(header ${PROJECT_SOURCE_DIR}/include/reeve/reeve.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL "REEVE_API reeve_status [^)]*\\)" functions "${text}")
# These play hundreds of games in a call, so wars_test.cpp misuses them instead.
list(FILTER functions EXCLUDE REGEX "reeve_match|reeve_evolution_")
list(TRANSFORM functions REPLACE "REEVE_API reeve_status ([a-z_]+)(.*)" "function(\\1, \"\\1\", R\"(\\2)\"),")
list(JOIN functions "\n" functions)
file(CONFIGURE OUTPUT capi/functions.inc CONTENT "@functions@\n" @ONLY)
target_include_directories(test_capi SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/capi)

add_test(NAME CApi.TheLibraryExportsWhatTheHeaderDeclaresAndEveryLayoutStaysAsReleased
         COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/abi_test.py ${header} $<TARGET_FILE:reeve_c>)
