# How a folder of C becomes a target.

# Makes the static library wits_A_B from the files in the folder A/B. The other arguments are the
# folders and libraries that it uses. The source root is on no include path: a target exports links
# to its own headers alone, so a folder cannot include what it is not listed as using.
function(wits_folder folder)
  string(REPLACE / _ name wits_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})

  set(view ${PROJECT_BINARY_DIR}/views/${name})
  file(REMOVE_RECURSE ${view})
  file(MAKE_DIRECTORY ${view}/${folder})
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       ${PROJECT_SOURCE_DIR}/${folder}/*.h)
  foreach(header ${headers})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${header} ${view}/${header} SYMBOLIC)
  endforeach()
  target_include_directories(${name} PUBLIC ${view})

  foreach(used ${ARGN})
    string(REPLACE / _ target wits_${used})
    if(NOT TARGET ${target})
      set(target ${used})
    endif()
    target_link_libraries(${name} PUBLIC ${target})
  endforeach()
endfunction()

function(c_text_from_hex variable hex)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters ${hex})
  set(${variable} "{${characters} 0}" PARENT_SCOPE)
endfunction()

function(add_generated_source folder name code)
  string(REPLACE / _ target wits_${folder})
  file(CONFIGURE OUTPUT ${name}.c @ONLY CONTENT "#include \"common/base/shipped_file.h\"\n@code@")
  target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/${name}.c)
endfunction()

# Compiles the text into a folder's target, as the array `name`.
function(wits_ship_text folder name text)
  string(HEX ${text} hex)
  c_text_from_hex(array ${hex})
  add_generated_source(${folder} ${name} "const char ${name}[] = ${array};\n")
endfunction()

# Compiles the files that match the other arguments into a folder's target, as the table `name`.
function(wits_ship_files folder name)
  file(GLOB paths CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(code "const shipped_file ${name}[] = {\n")
  foreach(path ${paths})
    file(READ ${path} hex HEX)
    c_text_from_hex(array ${hex})
    string(APPEND code "    {\"${path}\", (const char[])${array}},\n")
  endforeach()
  list(LENGTH paths count)
  add_generated_source(${folder} ${name} "${code}};\nconst size_t ${name}_count = ${count};\n")
endfunction()
