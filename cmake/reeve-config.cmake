# find_package(reeve) gives reeve::reeve, and reeve::text and reeve::c if they were built. None needs another package.
# reeve::io does, so it comes only with `COMPONENTS io`.
include(${CMAKE_CURRENT_LIST_DIR}/reeve-core.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/reeve-text.cmake OPTIONAL)
include(${CMAKE_CURRENT_LIST_DIR}/reeve-c.cmake OPTIONAL)

if(io IN_LIST reeve_FIND_COMPONENTS AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/reeve-io.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/reeve-io-packages.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/reeve-io.cmake)
endif()

foreach(reeve_part IN LISTS reeve_FIND_COMPONENTS)
  if(TARGET reeve::${reeve_part})
    set(reeve_${reeve_part}_FOUND TRUE)
  elseif(reeve_FIND_REQUIRED_${reeve_part})
    set(reeve_FOUND FALSE)
    set(reeve_NOT_FOUND_MESSAGE "This installation of Reeve has no reeve::${reeve_part}")
  endif()
endforeach()
