cmake_minimum_required(VERSION 3.20)
file(STRINGS common/base/version.h version REGEX "WITS_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(wits VERSION ${version} LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS common/base/version.h)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()
option(WITS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(WITS_FUZZ "Build for libFuzzer, with clang and the sanitizers" OFF)
option(WITS_STRICT "Treat warnings as errors" OFF)
option(WITS_TESTS "Build the tests and the benchmarks" ON)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE)
# A fused multiply-add rounds differently, and would make digests depend on the processor.
add_compile_options(-ffp-contract=off)
# Otherwise position-independent code inlines no public function, and sqrt is a call.
add_compile_options(-fno-semantic-interposition -fno-math-errno)
if(WITS_FUZZ)
  add_compile_definitions(WITS_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(WITS_SANITIZE OR WITS_FUZZ)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
foreach(package libzmq libprotobuf-c yaml-0.1 jansson libutf8proc libxxhash zlib libzstd
                sqlite3)
  # From its cache, CMake gives -isystem flags in another order, and all would be compiled again.
  unset(${package}_FOUND CACHE)
  pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()
# Their headers only: agents/knowledge/compiler/raptor.h and viewer/server/microhttpd.h say why.
pkg_check_modules(raptor2 REQUIRED raptor2)
pkg_check_modules(libmicrohttpd REQUIRED libmicrohttpd)
find_library(CSV_LIBRARY csv REQUIRED)

add_subdirectory(schemas)

add_compile_options(-UNDEBUG) # A broken invariant must stop a run, and not change its result.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes
                    -Wmissing-prototypes -Wno-format-nonliteral -Wno-missing-field-initializers
                    $<$<BOOL:${WITS_STRICT}>:-Werror>)

include(packaging/targets.cmake)

# Each folder, and what it may use. A folder comes after all that it uses.
wits_folder(common/base PkgConfig::jansson PkgConfig::libutf8proc PkgConfig::libxxhash
            PkgConfig::zlib ${CSV_LIBRARY} ${CMAKE_DL_LIBS} Threads::Threads m)
wits_folder(common/yaml common/base PkgConfig::yaml-0.1)
wits_folder(common/wire common/base wits_schemas)
wits_folder(common/json common/wire)
wits_folder(common/net common/wire PkgConfig::libzmq)
wits_folder(common/space common/wire)
wits_folder(common/storage common/space)
wits_folder(common/logic common/storage)

wits_folder(scenario common/logic common/yaml)
set(key_tables ${PROJECT_BINARY_DIR}/keys/key_tables.h)
add_custom_command(
  OUTPUT ${key_tables}
  COMMAND ${CMAKE_COMMAND} -DINPUT=keys.yaml -DOUTPUT=${key_tables} -P key_tables.cmake
  DEPENDS scenario/keys.yaml scenario/key_tables.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/scenario)
target_sources(wits_scenario PRIVATE ${key_tables})
target_include_directories(wits_scenario PUBLIC ${PROJECT_BINARY_DIR}/keys)
wits_folder(scenario/tables common/yaml)
wits_folder(scenario/import scenario/tables)

wits_folder(world/facts scenario)
wits_folder(world world/facts common/net)

wits_folder(broker/core common/wire)
wits_folder(broker/journal broker/core PkgConfig::libzstd)
wits_folder(broker/sockets broker/core common/net)
wits_folder(broker/workers broker/sockets common/storage)
wits_folder(broker broker/journal broker/workers)

wits_folder(agents/knowledge common/logic)
wits_folder(agents/knowledge/compiler agents/knowledge common/net common/yaml)
wits_folder(agents/minds/notes agents/knowledge)
wits_folder(agents/minds/concepts agents/minds/notes)
wits_folder(agents/minds/places agents/minds/notes)
wits_folder(agents/minds/teaching agents/minds/places)
wits_folder(agents/minds/planning common/logic)
wits_folder(agents/minds/goals agents/minds/places agents/minds/planning)
wits_folder(agents/sdk/c common/net)
wits_folder(agents/builtin agents/sdk/c agents/minds/concepts agents/minds/teaching
            agents/minds/goals)

wits_folder(analysis/samples scenario/tables agents/minds/concepts agents/minds/places)
wits_folder(analysis/pddl agents/minds/planning)
wits_folder(analysis/story scenario broker/journal agents/minds/concepts)
wits_folder(analysis/diff analysis/story)
wits_folder(analysis/why analysis/story)
wits_folder(analysis/reenactment world broker/core)
wits_folder(analysis/measures analysis/story analysis/reenactment)
wits_folder(analysis/minds analysis/story PkgConfig::sqlite3)

wits_folder(runner/loading world agents/builtin agents/knowledge/compiler)
wits_folder(runner/processes agents/knowledge/compiler)
wits_folder(runner/simulation world broker/core agents/builtin)
wits_folder(runner/library runner/simulation runner/loading broker/journal)
wits_folder(runner/game runner/library runner/processes broker/sockets analysis/story)
wits_folder(runner/replay runner/simulation runner/loading broker/journal)
wits_folder(runner/launch runner/loading runner/processes broker/sockets analysis/measures
            analysis/minds)
wits_folder(runner/results runner/launch)
wits_folder(runner/sweep runner/loading runner/processes analysis/minds)
wits_folder(runner/worker runner/processes broker/workers)
wits_folder(runner/relay runner/processes common/json)
wits_folder(runner/conform runner/processes world broker/sockets)

wits_folder(viewer/model runner/loading analysis/minds analysis/reenactment analysis/why)
wits_folder(viewer/server viewer/model runner/launch)

wits_folder(cli runner/results)
wits_folder(cli/kb cli analysis/samples)
wits_folder(cli/commands cli/kb broker scenario/import analysis/diff runner/conform runner/replay
            runner/relay runner/sweep runner/worker viewer/server analysis/pddl)

target_include_directories(wits_agents_sdk_c PUBLIC agents/sdk/c/include)
target_include_directories(wits_runner_library PUBLIC runner/library/include agents/library/include)
target_include_directories(wits_runner_game PUBLIC runner/game/include)
target_include_directories(wits_agents_knowledge_compiler SYSTEM PRIVATE ${raptor2_INCLUDE_DIRS})
target_include_directories(wits_viewer_server SYSTEM PRIVATE ${libmicrohttpd_INCLUDE_DIRS})

wits_ship_files(agents/knowledge/compiler shipped_knowledge configs/knowledge/*.yaml)
wits_ship_files(viewer/server shipped_page viewer/page/*.html viewer/page/*.css viewer/page/*.js)
wits_ship_files(cli shipped_starters agents/starters/*/* agents/examples/greeter.*)
wits_ship_text(runner/processes shipped_source_folder ${PROJECT_SOURCE_DIR})

add_executable(wits cli/main.c)
target_link_libraries(wits PRIVATE wits_cli_commands)

foreach(example greeter rambler household animal)
  add_executable(wits-${example} agents/examples/${example}.c)
  target_link_libraries(wits-${example} PRIVATE wits_agents_sdk_c)
endforeach()

if(WITS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
add_subdirectory(agents/library)
add_subdirectory(packaging)
