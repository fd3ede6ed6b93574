"""A root file system that holds Debian's Python and a shell, and nothing else."""

import shutil
import subprocess
from pathlib import Path

from harness import PATIENCE_SECONDS

PYTHON = Path("/usr/bin/python3")
VERSIONED = PYTHON.resolve().name
PACKAGES = [
    *("python3-minimal", f"{VERSIONED}-minimal", f"lib{VERSIONED}-minimal"),
    *(f"lib{VERSIONED}-stdlib", "libexpat1", "libffi8", "dash"),
    *("libc6", "libgcc-s1", "libstdc++6", "zlib1g"),  # Every manylinux wheel may count on these.
]
ENTER = """
    for folder in /dev /proc "$HOME"; do mount --rbind "$folder" "$0$folder"; done
    exec env PATH=/usr/bin "$(command -v unshare)" --root "$0" --wd "$HOME" "$@"
"""


class BareRoot:
    """Of the machine's files, its programs see only the folder `home`, at the same path."""

    def __init__(self, folder: Path, home: Path) -> None:
        self.folder, self.home = folder, home
        for name in ("bin", "lib", "lib64"):
            (folder / "usr" / name).mkdir(parents=True)
            (folder / name).symlink_to(f"usr/{name}")
        for name in ("dev", "proc", "tmp", str(home.relative_to("/"))):
            (folder / name).mkdir(parents=True, exist_ok=True)
        listed = subprocess.check_output(["dpkg-query", "--listfiles", *PACKAGES], text=True)
        for path in map(Path, listed.splitlines()):
            if path.is_absolute() and path.is_file():
                copy = folder / path.relative_to("/")
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, copy, follow_symlinks=False)

    def start(self, *words: str | Path) -> subprocess.Popen[str]:
        return subprocess.Popen(
            ["unshare", "--map-root-user", "--mount", "sh", "-ec", ENTER, self.folder, *words],
            env={"PATH": "/usr/bin:/bin", "HOME": str(self.home)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, *words: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        with self.start(*words) as process:
            try:
                out, err = process.communicate(timeout=PATIENCE_SECONDS)
            finally:
                process.kill()
        assert process.returncode == status, out + err
        return subprocess.CompletedProcess(words, status, out, err)
