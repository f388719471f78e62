file(GLOB files CONFIGURE_DEPENDS *.cpp *.hpp)
add_library(reeve_c SHARED ${files} ${PROJECT_SOURCE_DIR}/include/reeve/reeve.h)
add_library(reeve::c ALIAS reeve_c)
target_compile_features(reeve_c PRIVATE cxx_std_20)
target_include_directories(reeve_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                   PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(reeve_c PRIVATE reeve::text)
set_target_properties(reeve_c PROPERTIES OUTPUT_NAME reeve SOVERSION 1 DEFINE_SYMBOL REEVE_EXPORTS CXX_EXTENSIONS OFF
                                         CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
reeve_warnings(reeve_c)

# The standard library's templates are visible whatever the preset, so the linker has to hide them.
if(WIN32)
  set_target_properties(reeve_c PROPERTIES PREFIX "")
  target_link_options(reeve_c PRIVATE $<$<BOOL:${MINGW}>:-static>)
elseif(APPLE)
  target_link_options(reeve_c PRIVATE "LINKER:-exported_symbol,_reeve_*")
else()
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: reeve_*; local: *; };\n")
  target_link_options(reeve_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map")
endif()
