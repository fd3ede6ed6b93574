"""The example in Java, whose ZeroMQ connects by TCP alone."""

import json
import os
import shutil
import signal
import subprocess

from harness import BUILD, ROOT, WITS, Run, children_of, wait_until, wits


def test_the_java_rambler_conforms_and_survives_a_kill_with_the_digest_of_the_one_in_c():
    shutil.copytree(ROOT / "agents/examples/java", "java", ignore=shutil.ignore_patterns("build"))
    build = ["mvn", "--batch-mode", "--quiet", f"-Dschemas={ROOT / 'schemas'}", "package"]
    subprocess.run(build, cwd="java", check=True)
    report = wits("conform", "--connects-by=tcp", "--", "java", "-jar", "java/build/rambler.jar")
    assert report.stdout.count("ok    ") == 6

    command = [WITS, "run", "java/scenario.yaml", "--pace=10", "--out=run", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        read_log = [WITS, "log", "run"]
        wait_until(lambda: b"enters" in subprocess.run(read_log, capture_output=True).stdout)
        [java] = [pid for pid, words in children_of(run.pid).items() if words[0] == "java"]
        os.kill(java, signal.SIGKILL)
        result, told = run.communicate()
    assert b"restarting it" in told and run.returncode == 0
    in_c = Run("java/scenario.yaml", f"--set=agents.rambler.run=[{BUILD / 'wits-rambler'}]")
    assert json.loads(result)["digest"] == in_c.digest
