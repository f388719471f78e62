find_package(LibArchive REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(pictures REQUIRED IMPORTED_TARGET cairo libwebp libwebpmux)
pkg_check_modules(tiled REQUIRED IMPORTED_TARGET GLOBAL pugixml zlib libzstd)

get_property(earlier GLOBAL PROPERTY REEVE_MODULES)
file(GLOB public RELATIVE ${PROJECT_SOURCE_DIR}/include/reeve CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/reeve/io/*.hpp)
reeve_module(io EXCEPTIONS HEADERS ${public} USES ${earlier})
target_link_libraries(reeve_io PRIVATE LibArchive::LibArchive fmt::fmt PkgConfig::pictures
                      "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json;PkgConfig::tiled>"
                      "$<INSTALL_INTERFACE:${tiled_LIBRARIES}>")
