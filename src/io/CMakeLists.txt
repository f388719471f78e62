include(packages.cmake)
find_package(nlohmann_json REQUIRED)

get_property(earlier GLOBAL PROPERTY REEVE_MODULES)
file(GLOB public RELATIVE ${PROJECT_SOURCE_DIR}/include/reeve CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/reeve/io/*.hpp)
reeve_module(io EXCEPTIONS HEADERS ${public} USES ${earlier})
target_link_libraries(reeve_io PRIVATE LibArchive::LibArchive fmt::fmt PkgConfig::reeve_formats
                                       $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
