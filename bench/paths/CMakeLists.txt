find_package(Boost REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(tcod REQUIRED IMPORTED_TARGET libtcod)

add_executable(bench_paths late_game.cpp late_race.cpp main.cpp peers.cpp)
target_link_libraries(bench_paths PRIVATE reeve::io fmt::fmt Boost::boost PkgConfig::tcod)
reeve_warnings(bench_paths)
