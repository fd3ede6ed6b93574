find_program(PROTOC protoc REQUIRED)

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} wits/*.proto)
list(TRANSFORM protos REPLACE "\\.proto$" ".pb-c.c" OUTPUT_VARIABLE sources)
list(TRANSFORM protos REPLACE "\\.proto$" ".pb-c.h" OUTPUT_VARIABLE headers)

# The Python modules are for the system tests.
add_custom_command(
  OUTPUT ${sources} ${headers}
  COMMAND ${PROTOC} --c_out=${CMAKE_CURRENT_BINARY_DIR} --python_out=${CMAKE_CURRENT_BINARY_DIR} ${protos}
  DEPENDS ${protos}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)

add_custom_command(
  OUTPUT message_tables.h
  COMMAND ${CMAKE_COMMAND} "-DPROTOS=${protos}" -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/message_tables.h
          -P message_tables.cmake
  DEPENDS ${protos} message_tables.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)

add_library(wits_schemas STATIC ${sources} message_tables.h)
target_include_directories(wits_schemas SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(wits_schemas PUBLIC PkgConfig::libprotobuf-c)
