cmake_minimum_required(VERSION 3.20)
project(agent C)

find_package(wits REQUIRED HINTS [=[@WITS@]=])

add_executable(agent agent.c)
target_link_libraries(agent PRIVATE wits::agent)
