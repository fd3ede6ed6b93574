cmake_minimum_required(VERSION 3.20)
file(STRINGS common/version.h version REGEX "WITS_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(wits VERSION ${version} LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS common/version.h)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()
option(WITS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(WITS_FUZZ "Build for libFuzzer, with clang and the sanitizers" OFF)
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
# Their headers only: cli/kb/raptor.h and viewer/microhttpd.h say why.
pkg_check_modules(raptor2 REQUIRED raptor2)
pkg_check_modules(libmicrohttpd REQUIRED libmicrohttpd)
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
wits_library(wits_broker broker wits_common PkgConfig::libzstd)
wits_library(wits_world world wits_common)
wits_library(wits_minds agents/minds wits_common)
wits_library(wits_sdk agents/sdk/c wits_common)
target_include_directories(wits_sdk PUBLIC agents/sdk/c/include)
wits_library(wits_builtin agents/builtin wits_sdk wits_minds)
wits_library(wits_viewer viewer wits_common ${CMAKE_DL_LIBS})
target_include_directories(wits_viewer SYSTEM PRIVATE ${libmicrohttpd_INCLUDE_DIRS})
wits_library(wits_cli cli wits_broker wits_world wits_builtin wits_viewer PkgConfig::sqlite3
             ${CSV_LIBRARY})
target_include_directories(wits_cli SYSTEM PRIVATE ${raptor2_INCLUDE_DIRS})
target_link_libraries(wits_cli PUBLIC ${CMAKE_DL_LIBS})

function(c_text_from_hex variable hex)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters ${hex})
  set(${variable} "{${characters} 0}" PARENT_SCOPE)
endfunction()

# Appends a table of the matching files to `shipped`, which becomes a C source.
function(ship table)
  file(GLOB paths CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  string(APPEND shipped "const shipped_file ${table}[] = {\n")
  foreach(path ${paths})
    file(READ ${path} hex HEX)
    c_text_from_hex(text ${hex})
    string(APPEND shipped "    {\"${path}\", (const char[])${text}},\n")
  endforeach()
  list(LENGTH paths count)
  set(shipped "${shipped}};\nconst size_t ${table}_count = ${count};\n" PARENT_SCOPE)
endfunction()

string(HEX ${PROJECT_SOURCE_DIR} hex)
c_text_from_hex(text ${hex})
set(shipped "#include \"cli/shipped.h\"\nconst char shipped_source_folder[] = ${text};\n")
ship(shipped_knowledge configs/knowledge/*.yaml)
ship(shipped_starters agents/starters/*/* agents/examples/greeter.*)
file(CONFIGURE OUTPUT shipped.c @ONLY CONTENT "@shipped@")
target_sources(wits_cli PRIVATE ${PROJECT_BINARY_DIR}/shipped.c)

set(shipped "#include \"viewer/page.h\"\n")
ship(shipped_page viewer/page/*.html viewer/page/*.css viewer/page/*.js)
file(CONFIGURE OUTPUT shipped_page.c @ONLY CONTENT "@shipped@")
target_sources(wits_viewer PRIVATE ${PROJECT_BINARY_DIR}/shipped_page.c)

add_executable(wits cli/main.c)
target_link_libraries(wits PRIVATE wits_cli)

foreach(example greeter rambler)
  add_executable(wits-${example} agents/examples/${example}.c)
  target_link_libraries(wits-${example} PRIVATE wits_sdk)
endforeach()

enable_testing()
add_subdirectory(tests)
add_subdirectory(agents/library)
add_subdirectory(cli/packaging)
