file(GLOB public RELATIVE ${PROJECT_SOURCE_DIR}/include/reeve CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/reeve/draw/*.hpp)
reeve_module(draw HEADERS ${public} USES ai)
