# The hashes that every other build must match.
add_executable(lockstep game/lockstep.cpp game/scenarios.cpp)
target_link_libraries(lockstep PRIVATE reeve::reeve)
target_compile_options(lockstep PRIVATE -O0)
add_test(NAME Lockstep.EveryAiWorksOnRulesMadeInCode COMMAND lockstep)
if(TARGET reeve_c)
  enable_language(C)
  add_executable(c_lockstep game/c_lockstep.c)
  target_link_libraries(c_lockstep PRIVATE reeve::c)
  set_target_properties(c_lockstep PROPERTIES LINKER_LANGUAGE CXX)
endif()

function(reeve_package_test suite case)
  add_test(NAME ${suite}.${case} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/package_test.py ${PROJECT_BINARY_DIR} ${case})
  set_tests_properties(${suite}.${case} PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped")
endfunction()

reeve_package_test(LongPackage Installed.test_find_package)
reeve_package_test(LongPackage Installed.test_deb)

# These build Reeve again, so only `./dev toolchains` runs them.
reeve_package_test(LongToolchain Fetched.test_gcc_debug)
reeve_package_test(LongToolchain Fetched.test_readme_with_no_package_installed)
reeve_package_test(LongToolchain Fetched.test_clang_debug)
reeve_package_test(LongToolchain Fetched.test_clang_release)
reeve_package_test(LongToolchain Windows.test_dll_needs_no_runtime_and_plays_in_lockstep)
reeve_package_test(LongToolchain Current.test_c_api_plays_in_lockstep)
reeve_package_test(LongToolchain Current.test_programs_compile_with_fmt)
