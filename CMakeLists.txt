cmake_minimum_required(VERSION 3.20)
project(wits LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()
option(WITS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(WITS_STRICT "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE)
# A fused multiply-add rounds differently, and would make digests depend on the processor.
add_compile_options(-ffp-contract=off)
if(WITS_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
foreach(package libzmq libprotobuf-c yaml-0.1 jansson libutf8proc libxxhash zlib)
  pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()
# Its headers only: cli/kb/raptor.h says why.
pkg_check_modules(raptor2 REQUIRED raptor2)
find_library(CSV_LIBRARY csv REQUIRED)

add_subdirectory(schemas)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes
                    -Wmissing-prototypes -Wno-format-nonliteral $<$<BOOL:${WITS_STRICT}>:-Werror>)

# A library from one folder. The source root is on no include path: a library gets a view that
# holds its own folder alone, so it can include only the headers of what it links.
function(wits_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  set(view ${PROJECT_BINARY_DIR}/views/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${view}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${view})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

wits_library(wits_common common wits_schemas PkgConfig::libzmq PkgConfig::yaml-0.1
             PkgConfig::jansson PkgConfig::libutf8proc PkgConfig::libxxhash PkgConfig::zlib
             Threads::Threads m)
wits_library(wits_broker broker wits_common)
wits_library(wits_world world wits_common)
wits_library(wits_minds agents/minds wits_common)
wits_library(wits_sdk agents/sdk/c wits_common)
target_include_directories(wits_sdk PUBLIC agents/sdk/c/include)
wits_library(wits_builtin agents/builtin wits_sdk wits_minds)
wits_library(wits_cli cli wits_broker wits_world wits_builtin ${CSV_LIBRARY})
target_include_directories(wits_cli SYSTEM PRIVATE ${raptor2_INCLUDE_DIRS})
target_link_libraries(wits_cli PUBLIC ${CMAKE_DL_LIBS})

# The default knowledge goes into the program, which then works from any folder.
file(GLOB handbooks CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} configs/knowledge/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${handbooks})
foreach(path ${handbooks})
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters ${hex})
  string(APPEND shipped_files "    {\"${path}\", (const char[]){${characters} 0}},\n")
endforeach()
file(CONFIGURE OUTPUT shipped.c @ONLY CONTENT [[
#include "cli/kb/shipped.h"
const shipped_file shipped_knowledge[] = {
@shipped_files@};
const size_t shipped_knowledge_count = sizeof shipped_knowledge / sizeof *shipped_knowledge;
]])
target_sources(wits_cli PRIVATE ${PROJECT_BINARY_DIR}/shipped.c)

add_executable(wits cli/main.c)
target_link_libraries(wits PRIVATE wits_cli)

foreach(example greeter rambler)
  add_executable(wits-${example} agents/examples/${example}.c)
  target_link_libraries(wits-${example} PRIVATE wits_sdk)
endforeach()

enable_testing()
add_subdirectory(tests)
add_subdirectory(agents/library)
