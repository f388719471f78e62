# The hashes that every other build must match.
add_executable(lockstep game/lockstep.cpp game/scenarios.cpp)
target_link_libraries(lockstep PRIVATE reeve::reeve)
target_compile_options(lockstep PRIVATE -O0)
add_test(NAME Lockstep.EveryAiWorksOnRulesMadeInCode COMMAND lockstep)

function(reeve_package_test suite case)
  add_test(NAME ${suite}.${case} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/package_test.py ${PROJECT_BINARY_DIR} ${case})
endfunction()

reeve_package_test(LongPackage Installed.test_find_package)
reeve_package_test(LongPackage Installed.test_deb)

# These build Reeve again, so only `./dev toolchains` runs them.
reeve_package_test(LongToolchain Fetched.test_gcc_debug)
reeve_package_test(LongToolchain Fetched.test_clang_debug)
reeve_package_test(LongToolchain Fetched.test_clang_release)
reeve_package_test(LongToolchain Windows.test_dll_needs_no_runtime)
