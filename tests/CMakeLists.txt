add_executable(bare-relay bench/relay.c)
target_link_libraries(bare-relay PRIVATE wits_common)
