# `cpack` in the build folder makes wits_VERSION_ARCHITECTURE.deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Wits maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "populations of agents that start with common sense, and learn")
set(CPACK_PACKAGE_DESCRIPTION
    "Wits runs a scenario, written in YAML, with each agent and the world in a
process of its own. This package holds the command, the examples, the
manual, and the SDKs for C, Python and JavaScript.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)

# As a component, it leaves alone the manifest that `sudo cmake --install` wrote.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL wits)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)

# dpkg-shlibdeps finds what is linked. It cannot see the data, the libraries that are loaded on
# demand, or the header that the SDK's headers include.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "wordnet-base, libraptor2-0, libmicrohttpd12, libprotobuf-c-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, cmake, gcc, npm, pkg-config, python3-venv")
include(CPack)
