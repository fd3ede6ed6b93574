add_executable(bare-relay bench/relay.c)
target_link_libraries(bare-relay PRIVATE wits_common)

pkg_check_modules(cunit IMPORTED_TARGET cunit)
if(NOT cunit_FOUND)
  message(STATUS "CUnit is missing, so the unit tests are left out")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS unit/*.c)
add_executable(unit-tests ${sources})
target_link_libraries(unit-tests PRIVATE wits_cli PkgConfig::cunit)

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/test_*.c)
list(TRANSFORM suites REPLACE "^test_(.*)\\.c$" "\\1")
foreach(suite ${suites})
  add_test(NAME ${suite} COMMAND unit-tests ${suite})
  set_tests_properties(${suite} PROPERTIES TIMEOUT 120)
endforeach()
