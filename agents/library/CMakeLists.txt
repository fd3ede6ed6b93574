# libwits-minds.so: the minds behind one public header.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(wits-minds SHARED ${sources})
target_include_directories(wits-minds PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(wits-minds PROPERTIES C_VISIBILITY_PRESET hidden
                                            LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

target_link_libraries(wits-minds PRIVATE wits_agents_builtin wits_agents_knowledge_compiler
                      wits_scenario)

# Only the header's names get out, and what no code here reaches, such as libzmq, is not linked.
target_link_options(wits-minds PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)

add_executable(wits-engine ../examples/engine.c)
target_link_libraries(wits-engine PRIVATE wits-minds wits_schemas)
