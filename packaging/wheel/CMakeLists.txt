# What the wheel holds beside the Python: an ordinary installation, with wits_command/ as its
# prefix, and the compiled common sense. Wits is a project apart from this one, so that a build
# that exists can be packed as it is.
cmake_minimum_required(VERSION 3.20)
project(wits-wheel LANGUAGES NONE)

set(WITS_BUILD "" CACHE PATH "A finished build to pack. Without one, Wits is built here.")
option(WITS_PORTABLE "Prepare the wheel for auditwheel. It needs dpkg." OFF)
get_filename_component(root ../.. ABSOLUTE)

if(SKBUILD_STATE STREQUAL editable)
  message(FATAL_ERROR "The whole of Wits cannot be installed as editable. Put build/ on PATH after:"
                      "\n  ./dev build && pip install --editable agents/sdk/python")
endif()

function(fail_for_packages cause)
  file(READ ${root}/dev script)
  string(REGEX MATCH "build_packages=\\(([^)]*)\\)" found "${script}")
  string(REGEX REPLACE "[ \n]+" " " packages "${CMAKE_MATCH_1}")
  message(FATAL_ERROR "${cause} Building Wits needs these Debian packages, or their counterparts. "
                      "Install them, and then run pip again:\n  sudo apt install ${packages}")
endfunction()

function(run_cmake)
  execute_process(COMMAND ${CMAKE_COMMAND} ${ARGN} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    fail_for_packages("The build stopped at the error above.")
  endif()
endfunction()

find_path(wordnet data.noun PATHS ENV WNSEARCHDIR /usr/share/wordnet NO_DEFAULT_PATH)
if(NOT wordnet)
  fail_for_packages("WordNet is neither in /usr/share/wordnet nor in $WNSEARCHDIR.")
endif()

if(NOT WITS_BUILD)
  set(WITS_BUILD ${PROJECT_BINARY_DIR}/wits)
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  run_cmake(-S ${root} -B ${WITS_BUILD} -G ${CMAKE_GENERATOR}
            -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DCMAKE_INSTALL_LIBDIR=lib
            -DCMAKE_C_FLAGS_RELWITHDEBINFO=-O2 -DWITS_TESTS=OFF)
  run_cmake(--build ${WITS_BUILD} --parallel ${cores})
endif()

function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(prefix ${SKBUILD_PLATLIB_DIR}/wits_command)
run(${CMAKE_COMMAND} --install ${WITS_BUILD} --component wits --strip --prefix ${prefix})

# agents/knowledge/compiler/prebuilt.c looks here.
set(prebuilt ${prefix}/share/wits/prebuilt)
file(MAKE_DIRECTORY ${prebuilt}/wordnet)
foreach(name data.noun index.noun cntlist.rev noun.exc)
  configure_file(${wordnet}/${name} ${prebuilt}/wordnet COPYONLY)
endforeach()
run(${WITS_BUILD}/wits kb build ${wordnet} --out ${prebuilt}/default.kb)

# The licence is the numbered lines that each of WordNet's data files starts with.
set(licences ${SKBUILD_METADATA_DIR}/licenses)
file(READ ${wordnet}/data.noun start LIMIT 4096)
string(REGEX MATCH "^(  [0-9]+ [^\n]*\n)+" notice "${start}")
string(REGEX REPLACE " *(^|\n)  [0-9]+ " "\\1" notice "${notice}")
file(WRITE ${licences}/wordnet/copyright "${notice}")

if(WITS_PORTABLE)
  run(${PROJECT_SOURCE_DIR}/libraries.sh ${prefix}/bin/wits ${SKBUILD_PLATLIB_DIR}/wits.libs
      ${licences})
endif()
