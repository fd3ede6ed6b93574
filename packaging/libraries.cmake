# The shared libraries, and how pkg-config and CMake find them.
include(CMakePackageConfigHelpers)

# The messages are a library of their own: protobuf-c knows a type by its descriptor's address, so
# a program and the SDK must share one copy.
add_library(wits-schemas SHARED $<TARGET_OBJECTS:wits_schemas>)
add_dependencies(wits-schemas wits_schemas)
target_include_directories(wits-schemas SYSTEM
                           INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/schemas>)
target_link_libraries(wits-schemas PUBLIC PkgConfig::libprotobuf-c)

add_library(wits-agent SHARED $<TARGET_OBJECTS:wits_agents_sdk_c>)
add_dependencies(wits-agent wits_agents_sdk_c)
target_include_directories(wits-agent INTERFACE $<BUILD_INTERFACE:${root}/agents/sdk/c/include>)
target_link_libraries(wits-agent PUBLIC wits-schemas PRIVATE wits_common_net)
target_link_options(wits-agent PRIVATE LINKER:--as-needed
                    "-Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(wits-agent PROPERTIES INSTALL_RPATH $ORIGIN)

add_library(wits-simulation SHARED $<TARGET_OBJECTS:wits_runner_library>
                                   $<TARGET_OBJECTS:wits_runner_game>)
add_dependencies(wits-simulation wits_runner_library wits_runner_game)
foreach(part runner/library runner/game agents/library agents/sdk/c)
  target_include_directories(wits-simulation INTERFACE $<BUILD_INTERFACE:${root}/${part}/include>)
endforeach()
target_link_libraries(wits-simulation PUBLIC wits-schemas PRIVATE wits_runner_game)
target_link_options(wits-simulation PRIVATE LINKER:--as-needed
                    "-Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(wits-simulation PROPERTIES INSTALL_RPATH $ORIGIN)

add_executable(wits-simulate ${root}/agents/examples/simulate.c)
target_link_libraries(wits-simulate PRIVATE wits-simulation)

# Whatever `wits new` writes can be built as soon as `wits` itself is.
add_dependencies(wits wits-agent)

foreach(part schemas agent minds simulation)
  set_target_properties(wits-${part} PROPERTIES EXPORT_NAME ${part} SOVERSION 0
                                                LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
install(TARGETS wits-schemas wits-agent wits-simulation EXPORT sdk
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS wits-minds EXPORT minds INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${root}/agents/sdk/c/include/wits ${root}/agents/library/include/wits
                  ${root}/runner/library/include/wits ${root}/runner/game/include/wits
                  ${PROJECT_BINARY_DIR}/schemas/wits
        TYPE INCLUDE FILES_MATCHING PATTERN *.h REGEX "/(control|worker)\\.pb-c\\.h$" EXCLUDE)

function(pkg_config_file name library description)
  configure_file(library.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
pkg_config_file(wits wits-agent "The C SDK, for writing an agent")
pkg_config_file(wits-simulation wits-simulation "A whole simulation in your own process")
pkg_config_file(wits-minds wits-minds "Common sense and learning, for any program")

# The build folder is a package too.
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/wits)
configure_file(wits-config.cmake ${PROJECT_BINARY_DIR} COPYONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/wits-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES wits-config.cmake ${PROJECT_BINARY_DIR}/wits-config-version.cmake
        DESTINATION ${package})
foreach(part sdk minds)
  export(EXPORT ${part} NAMESPACE wits:: FILE ${PROJECT_BINARY_DIR}/${part}.cmake)
  install(EXPORT ${part} NAMESPACE wits:: DESTINATION ${package})
endforeach()
