"""Three hosts, as namespaces with their own network, mounts and name: `head`, `one` and `two`.

A bridge on head joins them, and nothing else does. The other two cannot see head's folder, the
project's scenarios or WordNet, and start with an empty cache. All is gone with the last process.
"""

import contextlib
import json
import os
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, CONFIGS, PATIENCE_SECONDS, wait_until, wits, write

PATH = f"{BUILD}:{os.environ.get('PATH', '')}:/usr/sbin:/sbin"
ADDRESSES = {"head": "10.0.0.1", "one": "10.0.0.2", "two": "10.0.0.3"}
PORT = 7000
BROKER = f"tcp://head:{PORT}"
UNDER_WAY_BYTES = 60_000  # Some five ticks of the campus.
WORDNET = os.environ.get("WNSEARCHDIR", "/usr/share/wordnet")


def require(*programs):
    if os.geteuid() != 0:
        pytest.skip("making namespaces takes root")
    if absent := [name for name in programs if not shutil.which(name, path=PATH)]:
        pytest.skip(f"{absent[0]} is absent")


def on_campus():
    """The words that run it, slowly enough to be caught on its way. With CAMPUS_TICKS=20000 it
    runs to its end."""
    length = ("--ticks", os.environ.get("CAMPUS_TICKS", 40), "--pace", 60)
    return "run", CONFIGS / "campus.yaml", *length, "--per-process", 17, "--out", "run"


def processes_in(namespace):
    """The words of each live process in a network namespace, by its id."""
    wanted, found = os.readlink(namespace), {}
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if os.readlink(folder / "ns/net") == wanted:
                found[int(folder.name)] = (folder / "cmdline").read_text().split("\0")[:-1]
    return found


@contextlib.contextmanager
def stopped(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)


def wait_until_under_way(run, folder):
    journal = folder / "journal"
    run.wait_for(lambda: journal.exists() and journal.stat().st_size > UNDER_WAY_BYTES)


class Started:
    """A process whose output can be read while it runs."""

    def __init__(self, command, stem):
        self.out, self.err = stem.with_suffix(".out"), stem.with_suffix(".log")
        with self.out.open("w") as out, self.err.open("w") as err:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=out, stderr=err
            )

    def wait_for(self, condition):
        wait_until(lambda: self.process.poll() is not None or condition())
        assert condition(), self.err.read_text()

    def wait_to_say(self, text):
        self.wait_for(lambda: text in self.err.read_text())

    def ending(self, status=0):
        """What it said on stderr."""
        assert self.process.wait(PATIENCE_SECONDS) == status, self.err.read_text()
        return self.err.read_text()

    def result(self, status=0):
        self.ending(status)
        return json.loads(self.out.read_text())


class Host:
    def __init__(self, name, root):
        self.name, self.folder, self.started = name, root / name, []
        self.folder.mkdir()
        self.settings = {"PATH": PATH, "TMPDIR": "/run"}
        script = [f"hostname {name}", "ip link set lo up"]
        script += [f"mount -n --bind {root}/hosts /etc/hosts", "mount -n -t tmpfs none /run"]
        if name != "head":
            self.settings["XDG_CACHE_HOME"] = "/run/cache"
            script += [
                f"mount -n -t tmpfs none {path}" for path in (root / "head", CONFIGS, WORDNET)
            ]
        self.holder = subprocess.Popen(
            ["unshare", "--net", "--uts", "--mount", "--propagation=private", "sh", "-c"]
            + [" && ".join([*script, "echo ready", "exec cat"])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self.folder,
            env={"PATH": PATH},
        )
        if self.holder.stdout.readline() != b"ready\n":
            self.holder.communicate()
            pytest.skip("no namespace can be made here")
        self.namespace = f"/proc/{self.holder.pid}/ns/net"
        assert os.readlink(self.namespace) != os.readlink("/proc/self/ns/net")

    def command(self, *words):
        enter = ["nsenter", f"--target={self.holder.pid}", "--net", "--uts", "--mount", "--wd"]
        settings = [f"{name}={value}" for name, value in self.settings.items()]
        return [*enter, "env", *settings, *map(str, words)]

    def shell(self, script):
        done = subprocess.run(
            self.command("sh", "-ec", script),
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def start(self, *words):
        stem = self.folder.parent / f"{self.name}-{len(self.started)}"
        self.started.append(Started(self.command(*words), stem))
        return self.started[-1]

    def processes(self, *first_words):
        return {
            pid: words
            for pid, words in processes_in(self.namespace).items()
            if pid != self.holder.pid and tuple(words[: len(first_words)]) == first_words
        }

    def close(self):
        for pid in self.processes():
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        for each in self.started:
            each.process.kill()
            each.process.wait()
        self.holder.communicate()


class Hosts:
    def __init__(self, head, one, two):
        self.head, self.one, self.two = self.all = head, one, two
        self.folder = head.folder / "run"
        head.shell("ip link add name lan type bridge; ip link set lan up")
        head.shell(f"ip address add {ADDRESSES['head']}/24 dev lan")
        for host in (one, two):
            port = f"to-{host.name}"
            head.shell(
                f"ip link add name {port} type veth peer name lan netns {host.holder.pid}\n"
                f"ip link set {port} master lan up"
            )
            host.shell(f"ip address add {ADDRESSES[host.name]}/24 dev lan; ip link set lan up")

    def lose_packets(self, host, share):
        """Each way, at random, and unknown to the sender. Many kernels lack netem, so this is a
        classic BPF filter: load a random number, and drop the packet if that is under the bar."""
        program = f"4,32 0 0 4294963256,37 1 0 {int(share * (2**32 - 1))},6 0 0 2,6 0 0 0"
        for side, device in ((self.head, f"to-{host.name}"), (host, "lan")):
            side.shell(
                f"ip link set lan gso_max_segs 1\n"  # Or one packet would stand for dozens.
                f"tc qdisc add dev {device} clsact\n"
                f"tc filter add dev {device} ingress bpf direct-action bytecode '{program}'"
            )

    def packets_lost(self, host):
        shown = json.loads(host.shell("tc -statistics -json qdisc show dev lan"))
        return sum(entry["drops"] for entry in shown if entry["kind"] == "clsact")

    def reconnect(self, host):
        self.head.shell(f"tc qdisc delete dev to-{host.name} clsact")
        host.shell("tc qdisc delete dev lan clsact")

    def make_keys(self, seats=()):
        """Each seat's key lies on two, and each worker's on its own host."""
        homes = {"broker": self.head, "one": self.one, "two": self.two}
        homes |= dict.fromkeys([*seats, "unlisted"], self.two)
        self.keys = {
            name: wits("keygen", host.folder / f"{name}.key").stdout.strip()
            for name, host in homes.items()
        }
        allowed = {"workers": [self.keys["one"], self.keys["two"]]}
        allowed["seats"] = {seat: self.keys[seat] for seat in seats}
        write(json.dumps(allowed), self.head.folder / "allowed.yaml")

    def start_run(self, *words):
        return self.head.start("wits", *words, "--json")

    def start_keyed_run(self, *words):
        keys = ("--key", "broker.key", "--allow", "allowed.yaml")
        return self.start_run(*words, "--listen", f"tcp://*:{PORT}", *keys)

    def start_worker(self, host, key=None):
        keys = ("--key", f"{key or host.name}.key", "--broker-key", self.keys["broker"])
        return host.start("wits", "worker", "--broker", BROKER, *keys)

    def install_ssh(self):
        """A stand-in that starts its command on a host, with that host's settings."""
        cases = "".join(
            f'{host.name}) exec env -i {shlex.join(host.command("sh", "-c"))} "$*" ;;\n'
            for host in self.all
        )
        script = '#!/bin/sh\nwhile [ "${1#-}" != "$1" ]; do shift; done\nhost=$1\nshift\n'
        script += f"case $host in\n{cases}esac\necho ssh: no host is named $host >&2\nexit 255\n"
        ssh = write(script, self.head.folder / "bin/ssh")
        ssh.chmod(0o755)
        self.head.settings["PATH"] = f"{ssh.parent}:{PATH}"

    @contextlib.contextmanager
    def run_held(self, run):
        """Holds a run some ticks after its start, so that it cannot end before a fault is set."""
        wait_until_under_way(run, self.folder)
        with stopped(*self.head.processes("wits", "world")):
            yield

    def wait_to_be_empty(self):
        wait_until(lambda: not any(host.processes() for host in self.all))


@contextlib.contextmanager
def three_hosts(root):
    require("unshare", "nsenter", "ip", "tc", "ss", "mount", "hostname")
    names = {"localhost": "127.0.0.1", **ADDRESSES}
    write("".join(f"{address} {name}\n" for name, address in names.items()), root / "hosts")
    with contextlib.ExitStack() as stack:
        yield Hosts(*(stack.enter_context(contextlib.closing(Host(n, root))) for n in ADDRESSES))
