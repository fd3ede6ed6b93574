# What is installed, and the Debian package. Every installed file finds the others by a relative
# path, so a prefix can be chosen late, or moved.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME wits)
set(root ${PROJECT_SOURCE_DIR})
set(data ${CMAKE_INSTALL_DATADIR}/wits)

function(path_between variable from to)
  file(RELATIVE_PATH path ${CMAKE_INSTALL_FULL_${from}} ${CMAKE_INSTALL_FULL_${to}})
  set(${variable} ${path} PARENT_SCOPE)
endfunction()

path_between(data_from_program BINDIR DATADIR)
path_between(libraries_from_program BINDIR LIBDIR)
path_between(headers_from_libraries LIBDIR INCLUDEDIR)
set_property(SOURCE ${root}/runner/processes/installation.c
             TARGET_DIRECTORY wits_runner_processes PROPERTY COMPILE_DEFINITIONS
             DATA_FROM_PROGRAM="${data_from_program}/wits"
             LIBRARIES_FROM_PROGRAM="${libraries_from_program}")

install(TARGETS wits)
include(libraries.cmake)

# These keep their places of the checkout, so that one path serves in both.
install(DIRECTORY ${root}/configs DESTINATION ${data})
install(DIRECTORY ${root}/schemas DESTINATION ${data}
        FILES_MATCHING PATTERN *.json PATTERN *.proto)
install(DIRECTORY ${root}/agents/examples ${root}/agents/sdk DESTINATION ${data}/agents
        USE_SOURCE_PERMISSIONS
        REGEX "/(sdk/c|build|dist|node_modules|__pycache__|\\.[^/]*|[^/]*\\.(egg-info|tgz))$" EXCLUDE)
install(FILES ${root}/agents/package.json ${root}/agents/package-lock.json
        DESTINATION ${data}/agents)
install(FILES ${root}/README.md TYPE DOC)
install(DIRECTORY ${root}/docs TYPE DOC)

add_custom_command(
  OUTPUT wits.1
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/man-page.sh $<TARGET_FILE:wits> wits.1
  DEPENDS wits man-page.sh
  VERBATIM)
add_custom_target(wits-man-page ALL DEPENDS wits.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wits.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME wits
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

if(CMAKE_SOURCE_DIR STREQUAL root)
  include(debian.cmake)
endif()
