"""What `cmake --install` and the Debian package give. Both reuse the build that is under test."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, PATIENCE_SECONDS, ROOT, write

pytestmark = pytest.mark.skipif(
    "WITS_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text(),
    reason="a sanitized library cannot be linked as a user would",
)


def output_of(*words):
    done = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def shell(script):
    return output_of("sh", "-ec", script)


def manual(language, section):
    text = (ROOT / "docs/install.md").read_text().split(f"\n## {section}\n")[1]
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


def use(prefix, monkeypatch):
    [folder] = prefix.rglob("pkgconfig")
    monkeypatch.setenv("PATH", f"{prefix}/bin:{os.environ['PATH']}")
    monkeypatch.setenv("PKG_CONFIG_PATH", str(folder))


def install(prefix):
    """As a component, so that the manifest of a real installation is kept. It is then moved."""
    output_of("cmake", "--install", BUILD, "--component", "wits", "--prefix", Path.cwd() / "first")
    return Path("first").rename(prefix).resolve()


@pytest.fixture
def prefix(monkeypatch):
    use(found := install("prefix"), monkeypatch)
    return found


def an_agent_builds_with_pkg_config(prefix):
    source = (prefix / "share/wits/agents/examples/greeter.c").read_text()
    # The library has functions of these names too, and must go on calling its own.
    own = "".join(f"int {name}(void) {{ return 0; }}\n" for name in ("link_open", "arena_take"))
    write(source + own, "agent.c")
    shell(manual("sh", "From C"))
    assert "FAIL" not in output_of("wits", "conform", "--", "./agent")


def test_the_package_runs_the_office_and_depends_on_all_that_it_loads(monkeypatch):
    if not shutil.which("dpkg-shlibdeps"):
        pytest.skip("this is not Debian")
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", Path.cwd() / "made")
    [package] = Path("made").glob("wits_*.deb")
    output_of("dpkg-deb", "-x", package, "root")
    use(prefix := Path("root/usr").resolve(), monkeypatch)
    assert re.search(r"Expectations met: (\d+) of \1\.", shell(manual("sh", "Examples")))
    an_agent_builds_with_pkg_config(prefix)
    assert Path("root", manual("yaml", "In an editor").split("=/")[1].strip()).exists()
    assert (prefix / "share/man/man1/wits.1").exists()
    assert (prefix / "share/bash-completion/completions/wits").exists()

    depends = re.findall(r"(?:^|, )([^ ,\n]+)", output_of("dpkg-deb", "-f", package, "Depends"))
    assert "wordnet-base" in depends
    named = set(re.findall(rb"(lib[\w+-]+\.so\.\d+)(?=\0)", (prefix / "bin/wits").read_bytes()))
    assert {b"libzmq.so.5", b"libraptor2.so.0"} <= named
    installed = output_of("dpkg-query", "-W", "-f", "${Package} ").split()
    files = output_of("dpkg-query", "-L", *(name for name in depends if name in installed))
    assert [name for name in named if f"/{name.decode()}\n" not in files] == []


def test_nothing_installed_leads_back_to_the_checkout(prefix):
    printed = "".join(output_of("wits", "new", "--lang", x, x) for x in ("c", "python", "js"))
    assert str(ROOT) not in printed and printed.count(f"cp -R {prefix}/share/wits/agents ") == 2
    for path in (path for path in Path().rglob("*") if path.is_file()):
        contents = path.read_bytes()
        if contents.startswith(b"\x7fELF"):
            contents = output_of("readelf", "--dynamic", path).encode()
        assert not any(os.fsencode(f"{folder}/") in contents for folder in (ROOT, BUILD)), path
    write("# Only here.\nplaces: {den: }", prefix / "share/wits/configs/own.yaml")
    assert re.search(r"^own +Only here\.$", output_of("wits", "examples"), re.M)


def test_a_new_project_in_c_builds_against_an_awkward_prefix():
    wits = install("Ann's préfix") / "bin/wits"
    assert "Expectations met: 1 of 1" in shell(output_of(wits, "new", "--lang", "c", "mine"))
    assert f"{wits.parents[1]}/lib" in output_of("ldd", "mine/build/agent")


def test_the_libraries_export_only_their_own_names(prefix):
    libraries = list(prefix.rglob("lib*.so"))
    assert len(libraries) == 4 and not list(prefix.rglob("*.a"))
    for library in libraries:
        names = output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", library)
        assert {name.split("_")[0] for name in names.split()} == {"wits"}


def test_the_minds_are_found_by_pkg_config_and_by_cmake(prefix):
    shutil.copy(prefix / "share/wits/agents/examples/engine.c", "agent.c")
    shell(manual("sh", "From C").replace("wits)", "wits-minds)"))
    project = manual("cmake", "From C").replace("wits::agent", "wits::minds wits::schemas")
    write(project, "CMakeLists.txt")
    shell("cmake -B build && cmake --build build")
    assert output_of("./agent") == output_of("build/agent") != ""
    assert "zmq" not in output_of("ldd", "agent", "build/agent")


def test_an_installed_run_tells_agents_where_the_minds_are(prefix):
    write("places: {den: }\nagents: {ann: {in: den, run: [sh, -c, 'env >told; exec wits agent']}}")
    output_of("wits", "run", "scenario.yaml")
    [library] = prefix.rglob("libwits-minds.so")
    assert f"WITS_MINDS_LIBRARY={library}\n" in Path("told").read_text()
