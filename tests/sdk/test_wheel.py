"""The wheel, in a new virtual environment, where none of Wits's Debian packages can be seen.

The environment is not activated, so its folder is not on PATH.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
import urllib.request
import zipfile
from pathlib import Path

import pytest
from bare_root import PYTHON, BareRoot
from harness import BUILD, CONFIGS, PATIENCE_SECONDS, ROOT, WITS, Run, wits, write

pytestmark = pytest.mark.xdist_group("wheel")  # So that it is built once.
COMMAND = "venv/bin/wits"
VENV_PYTHON = "venv/bin/python"


def call(*words: str | Path, status: int = 0, **variables: str) -> str:
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = subprocess.run(
        words,
        env=os.environ | {"PATH": path} | variables,
        capture_output=True,
        text=True,
        timeout=3 * PATIENCE_SECONDS,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory: pytest.TempPathFactory) -> Path:
    if not shutil.which("dpkg-query"):
        pytest.skip("this is not Debian")
    folder = tmp_path_factory.mktemp("wheel")
    call(ROOT / "packaging/wheel/build.sh", BUILD, folder)
    [built] = folder.iterdir()
    return built


@pytest.fixture(scope="module")
def bare(wheel: Path, tmp_path_factory: pytest.TempPathFactory) -> BareRoot:
    if subprocess.run(["unshare", "--map-root-user", "--mount", "true"]).returncode != 0:
        pytest.skip("this account may not make namespaces")
    home = tmp_path_factory.mktemp("home")
    call(PYTHON, "-m", "venv", "--without-pip", home / "venv")
    call(sys.executable, "-m", "pip", "--python", home / VENV_PYTHON, "install", wheel)
    return BareRoot(tmp_path_factory.mktemp("root"), home)


@pytest.fixture(scope="module")
def office(bare: BareRoot) -> dict[str, str]:
    bare.run(COMMAND, "examples", "office")
    result: dict[str, str] = json.loads(
        bare.run(COMMAND, "run", "office/office.yaml", "--json").stdout
    )
    return result


def test_the_checkouts_own_command_cannot_start_there(bare: BareRoot) -> None:
    copy = shutil.copy(WITS, bare.home / "linked-to-debian")
    assert "cannot open shared object file" in bare.run(copy, "--version", status=127).stderr
    assert not (bare.folder / "usr/share/wordnet").exists()


def test_the_office_has_the_checkouts_digest_and_nothing_is_compiled(
    bare: BareRoot, office: dict[str, str]
) -> None:
    assert office["digest"] == Run(CONFIGS / "office.yaml").digest
    assert not (bare.home / ".cache").exists()


def test_a_run_is_viewed_and_reported(bare: BareRoot, office: dict[str, str]) -> None:
    bare.run(COMMAND, "report", office["run"])
    assert "learner" in (bare.home / office["run"] / "report.html").read_text()
    with bare.start(COMMAND, "view", office["run"]) as viewer:
        try:
            assert viewer.stdout
            [address] = re.findall(r"http://\S+", viewer.stdout.readline())
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<html" in direct.open(address, timeout=PATIENCE_SECONDS).read()
            viewer.send_signal(signal.SIGINT)
            assert viewer.wait(PATIENCE_SECONDS) == 0
        finally:
            viewer.kill()


def test_an_ontology_is_merged_with_wordnet(bare: BareRoot) -> None:
    ontology = """
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        <urn:zoo#snark> rdfs:subClassOf <urn:zoo#boojum> .
    """
    write(ontology, bare.home / "zoo.ttl")
    bare.run(COMMAND, "kb", "build", "zoo.ttl", "--out", "zoo.kb")
    bare.run(COMMAND, "kb", "isa", "snark", "boojum", "--kb", "zoo.kb")
    bare.run(COMMAND, "kb", "isa", "oak", "tree", "--kb", "zoo.kb")


def test_a_wordnet_that_the_user_names_is_still_used(bare: BareRoot) -> None:
    done = bare.run("sh", "-c", f"WNSEARCHDIR=absent {COMMAND} kb sources", status=2)
    assert "cannot find WordNet: absent/" in done.stderr


def test_python_finds_the_minds_and_their_common_sense(bare: BareRoot) -> None:
    code = "from wits.minds import Knowledge; print(Knowledge().is_a('fern', 'plant'))"
    assert bare.run(VENV_PYTHON, "-c", code).stdout == "True\n"
    assert not (bare.home / ".cache").exists()


def test_a_scenarios_python3_is_the_environments(bare: BareRoot) -> None:
    bare.run(COMMAND, "new", "--lang", "python", "mine")
    scenario = bare.home / "mine/scenario.yaml"
    scenario.write_text(re.sub(r"run: \[[^,]*", "run: [python3", scenario.read_text()))
    bare.run("python3", "-c", "import wits", status=1)
    assert "Expectations met: 1 of 1" in bare.run(COMMAND, "run", scenario).stdout

    code = "import os, sys, wits.installation as i; os.execv(i.command(), sys.argv)"
    assert "Expectations met: 1 of 1" in bare.run(VENV_PYTHON, "-c", code, "run", scenario).stdout


def test_the_wheels_command_comes_after_the_variable_and_before_path(bare: BareRoot) -> None:
    def found(python: str | Path, **variables: str) -> list[str]:
        code = "from wits.installation import *; print(command(), library('libwits-minds.so'))"
        return call(python, "-c", code, status=0, **variables).split()

    [library] = bare.home.glob("venv/lib/*/site-packages/wits_command/lib/libwits-minds.so")
    wheels = [str(bare.home / COMMAND), str(library)]
    checkouts = [str(WITS), str(BUILD.resolve() / "libwits-minds.so")]
    assert found(bare.home / VENV_PYTHON, WITS="", PATH=str(BUILD)) == wheels
    assert found(bare.home / VENV_PYTHON, WITS=str(WITS)) == checkouts
    assert found(sys.executable, WITS=str(bare.home / COMMAND)) == wheels  # The SDK alone.


def test_the_command_imports_no_sdk_and_ignores_no_signal(bare: BareRoot) -> None:
    imports = bare.run(VENV_PYTHON, "-X", "importtime", COMMAND, "--version").stderr
    assert "wits_command" in imports and not re.search(r"protobuf|zmq|wits$", imports, re.M)

    reader, writer = os.pipe()
    os.close(reader)
    unread = subprocess.run([bare.home / COMMAND, "--help"], stdout=writer)
    os.close(writer)
    assert unread.returncode == -signal.SIGPIPE


def test_it_suits_any_python_and_has_a_notice_for_all_that_it_bundles(wheel: Path) -> None:
    assert "-py3-none-manylinux_" in wheel.name
    [info] = (path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))
    parts = json.loads((info / "sboms/auditwheel.cdx.json").read_text())["components"]
    packages = {part["name"] for part in parts} - {"wits"}
    assert "libzmq5" in packages
    for package in packages | {"libraptor2-0", "libmicrohttpd12"}:
        assert (info / f"licenses/{package}/copyright").read_bytes()
        assert f"\n{package} " in (info / "licenses/SOURCES").read_text()
    assert "2006 by Princeton University" in (info / "licenses/wordnet/copyright").read_text()


def test_a_build_that_lacks_a_package_says_what_to_install() -> None:
    build = ["pip", "wheel", "--no-deps", "--no-index", "--no-build-isolation", str(ROOT)]
    printed = call(sys.executable, "-m", *build, status=1, PKG_CONFIG_LIBDIR="absent")
    assert re.search(r"sudo apt install gcc .* libzmq3-dev .* wordnet-base", printed)


def test_an_editable_install_is_sent_to_the_sdk() -> None:
    install = ["pip", "install", "--no-deps", "--no-index", "--no-build-isolation", "--target=site"]
    printed = call(sys.executable, "-m", *install, "--editable", ROOT, status=1)
    assert "pip install --editable agents/sdk/python" in printed


def test_both_distributions_have_the_same_version_dependencies_and_extras() -> None:
    whole, sdk = (
        tomllib.loads((folder / "pyproject.toml").read_text())["project"]
        for folder in (ROOT, ROOT / "agents/sdk/python")
    )
    for key in ("version", "requires-python", "dependencies", "optional-dependencies"):
        assert whole[key] == sdk[key], key
    assert wits("--version").stdout == f"wits {whole['version']}\n"
    extras = whole["optional-dependencies"]
    assert set(extras.pop("all")) == {name for extra in extras.values() for name in extra}
