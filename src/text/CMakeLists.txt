# node.cpp has to get between toml++'s headers, so its edition in one header will not do.
find_path(REEVE_TOML_HEADERS NAMES toml++/impl/preprocessor.hpp toml++/impl/preprocessor.h
                             HINTS ${TOMLPLUSPLUS_INCLUDE_DIR})
if(NOT REEVE_TOML_HEADERS)
  message(STATUS "Downloading toml++, which is not installed")
  include(FetchContent)
  FetchContent_Declare(tomlplusplus GIT_REPOSITORY https://github.com/marzer/tomlplusplus.git GIT_TAG v3.4.0
                                    GIT_SHALLOW ON)
  FetchContent_MakeAvailable(tomlplusplus)
  FetchContent_GetProperties(tomlplusplus)
  set(REEVE_TOML_HEADERS ${tomlplusplus_SOURCE_DIR}/include)
endif()
# In a folder of its own, so that a cross-compiler does not see the host's other headers.
file(COPY ${REEVE_TOML_HEADERS}/toml++ DESTINATION borrowed)

file(GLOB content CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/content/*/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${content})
set(entries "")
foreach(file IN LISTS content)
  file(READ ${file} text)
  string(REGEX REPLACE ".*/([^/]+)/([^/]+)\\.toml" "\"\\1\", \"\\2\"" name ${file})
  string(APPEND entries "{${name}, R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT content.inc CONTENT "@entries@" @ONLY)

get_property(earlier GLOBAL PROPERTY REEVE_MODULES)
file(GLOB public RELATIVE ${PROJECT_SOURCE_DIR}/include/reeve CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/reeve/text/*.hpp)
reeve_module(text HEADERS ${public} USES ${earlier})
target_include_directories(reeve_text PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(reeve_text SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/borrowed)
