# What `cmake --install` and CPack deliver. docs/installing.md is the guide.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/reeve)

# A game links reeve::reeve, never one of the modules behind it, which may be regrouped.
foreach(target IN LISTS core_modules)
  string(REPLACE reeve_ detail_ name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endforeach()
set_target_properties(reeve_core PROPERTIES EXPORT_NAME reeve)
install(TARGETS reeve_core ${core_modules} EXPORT reeve-core INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT reeve-core NAMESPACE reeve:: DESTINATION ${package_folder})

foreach(part IN ITEMS text c io)
  if(TARGET reeve_${part})
    set_target_properties(reeve_${part} PROPERTIES EXPORT_NAME ${part})
    install(TARGETS reeve_${part} EXPORT reeve-${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT reeve-${part} NAMESPACE reeve:: DESTINATION ${package_folder})
  endif()
endforeach()
foreach(program IN ITEMS reeve reeve-view)
  if(TARGET ${program})
    install(TARGETS ${program})
  endif()
endforeach()
install(DIRECTORY include/reeve TYPE INCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)

# Every release keeps the API of those before it.
write_basic_package_version_file(reeve-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/reeve-config.cmake ${PROJECT_BINARY_DIR}/reeve-config-version.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Reeve project")
  set(CPACK_PACKAGE_DESCRIPTION "Workers, settlers, ferries, fleets, scouts, villagers and commanders, as C++ and C
libraries, with a command and a viewer.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "freeciv-data, openmpi-bin")
  include(CPack)
endif()
