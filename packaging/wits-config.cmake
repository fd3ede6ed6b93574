# find_package(wits) gives wits::agent, the C SDK; wits::minds; wits::simulation; and
# wits::schemas, the messages.
include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
pkg_check_modules(libprotobuf-c REQUIRED QUIET IMPORTED_TARGET libprotobuf-c)
include("${CMAKE_CURRENT_LIST_DIR}/sdk.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/minds.cmake")
