"""A real Slurm of one node. Its daemons listen on every interface, so they, and all that talks to
them, live in a network namespace that has loopback alone.

`slurm.command(...)` gives the words that run a command there, and `slurm.run(...)` runs it.
"""

import contextlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import PATIENCE_SECONDS, wait_until

PATH = f"{os.environ.get('PATH', '')}:/usr/sbin:/sbin"
PROGRAMS = ["unshare", "nsenter", "setpriv", "ip", "munged", "mungekey", "slurmctld", "slurmd"]
LARGEST_ARRAY = 3  # Small, so that a small sweep needs several arrays.

CONFIGURATION = """
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket={folder}/munge.sock
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmctldLogFile={folder}/slurmctld.out
SlurmdLogFile={folder}/slurmd.out
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
MaxArraySize={largest_array}
NodeName=localhost CPUs=8
PartitionName=p Nodes=ALL Default=YES
"""

# It holds the namespace until its input closes. Without the second address slurmd cannot bind.
HOLDER = "ip link set lo up && ip addr add 127.0.0.2/8 dev lo && echo ready && exec cat"


class Slurm:
    def __init__(self, folder, holder_pid):
        self.folder = folder
        self.namespace = f"/proc/{holder_pid}/ns/net"

    def command(self, *words):
        settings = [f"SLURM_CONF={self.folder}/slurm.conf", f"PATH={PATH}"]
        return ["nsenter", f"--net={self.namespace}", "env", *settings, *map(str, words)]

    def run(self, *words, status=0):
        """With `status=None`, any exit status will do."""
        done = subprocess.run(
            self.command(*words), capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )
        assert status in (None, done.returncode), done.stdout + done.stderr
        assert "Sanitizer" not in done.stderr, done.stderr
        return done

    def queue(self):
        return self.run("squeue", "--noheader", "--array", "--format=%i").stdout.split()

    def drain(self):
        self.run("scancel", "--full", "--signal=KILL", "--user=root", status=None)
        self.run("scancel", "--user=root", status=None)
        wait_until(lambda: not self.queue())

    @contextlib.contextmanager
    def daemon(self, *words):
        with (self.folder / f"{words[0]}.out").open("a") as out:
            command = self.command("setpriv", "--pdeathsig=KILL", *words)
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=out)
        try:
            yield
        finally:
            process.kill()
            process.wait()


@contextlib.contextmanager
def network_namespace():
    with subprocess.Popen(
        ["unshare", "--net", "sh", "-c", HOLDER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={"PATH": PATH},
    ) as holder:
        if holder.stdout.readline() != b"ready\n":
            pytest.skip("Slurm is started only in a network namespace, and none can be made here")
        assert os.readlink(f"/proc/{holder.pid}/ns/net") != os.readlink("/proc/self/ns/net")
        yield holder.pid


@contextlib.contextmanager
def started_slurm():
    if os.geteuid() != 0:
        pytest.skip("starting Slurm takes root")
    if absent := [name for name in PROGRAMS if not shutil.which(name, path=PATH)]:
        pytest.skip(f"{absent[0]} is absent; install slurm-wlm, munge and iproute2")
    with contextlib.ExitStack() as stack:
        # Short, since it holds a socket; and open, as munged insists.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="slurm", dir="/tmp")))
        folder.chmod(0o755)
        (folder / "state").mkdir()
        (folder / "spool").mkdir()
        settings = CONFIGURATION.format(folder=folder, largest_array=LARGEST_ARRAY)
        (folder / "slurm.conf").write_text(settings)
        slurm = Slurm(folder, stack.enter_context(network_namespace()))
        slurm.run("mungekey", "--create", f"--keyfile={folder}/munge.key")
        files = {"socket": "sock", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
        options = [f"--{option}={folder}/munge.{ending}" for option, ending in files.items()]
        stack.enter_context(slurm.daemon("munged", "--foreground", *options))
        wait_until((folder / "munge.sock").exists)
        stack.enter_context(slurm.daemon("slurmctld", "-D"))
        stack.enter_context(slurm.daemon("slurmd", "-D", "-N", "localhost"))
        wait_until(lambda: slurm.run("sinfo", "-h", "-o", "%t", status=None).stdout == "idle\n")
        stack.callback(slurm.drain)
        yield slurm
