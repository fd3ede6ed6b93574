"""Adds up gcovr's summary, on standard input, for each core, and names the barest files."""

import json
import sys

LEAST_PERCENT = 90
CORES = {
    "world": ("world/",),
    "broker": ("broker/core/",),
    "minds": ("agents/minds/", "agents/knowledge/"),
    "built-in agent": ("agents/builtin/",),
    "agent host": ("agents/sdk/c/host.c", "agents/sdk/c/agent.c"),
    "logic": ("common/logic/",),
}
SHELLS = ("world/serve.c",)


def main() -> int:
    files = [file for file in json.load(sys.stdin)["files"] if file["filename"] not in SHELLS]
    status = 0
    for core, paths in CORES.items():
        own = [file for file in files if file["filename"].startswith(paths)]
        lines = sum(file["line_total"] for file in own)
        percent = 100 * sum(file["line_covered"] for file in own) / max(lines, 1)
        print(f"{core:<15} {percent:5.1f}% of {lines:>5} lines")
        for file in own:
            if file["line_percent"] < LEAST_PERCENT:
                print(f"    {file['filename']}: {file['line_percent']:.0f}%")
        if percent < LEAST_PERCENT:
            print(f"The {core} core is below {LEAST_PERCENT}%.", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
