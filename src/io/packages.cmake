# What reeve::io links. It is installed too, since a game that links a static library needs the same.
find_package(LibArchive REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(reeve_formats REQUIRED IMPORTED_TARGET GLOBAL cairo libwebp libwebpmux pugixml zlib libzstd)
