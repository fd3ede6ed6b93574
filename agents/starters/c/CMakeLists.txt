cmake_minimum_required(VERSION 3.20)
project(agent C)

set(WITS_SOURCE [=[@WITS_SOURCE@]=] CACHE PATH "A checkout of Wits")
add_subdirectory(${WITS_SOURCE} wits EXCLUDE_FROM_ALL)

add_executable(agent agent.c)
target_link_libraries(agent PRIVATE wits_sdk)
