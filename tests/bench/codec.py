"""Wits's protobuf codec beside protobuf-c's, on the percepts and decisions of the city."""

import argparse
import json

from measure import BUILD, ROOT, output_of, report, spread


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench codec", description=__doc__)
    parser.add_argument("--ticks", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    command = [
        BUILD / "codec-bench",
        ROOT / "configs/city.yaml",
        options.ticks,
        "places.block.count=100",
    ]
    rounds = [json.loads(output_of(*command)) for _ in range(options.rounds)]
    seconds = {who: spread([each[who] for each in rounds], 3) for who in rounds[0]}
    slowdown = [(each["protobuf_c"] - each["wits"]) / each["simulation"] for each in rounds]
    report(
        {
            "seconds": seconds,
            "protobuf_c_over_wits": spread(
                [each["protobuf_c"] / each["wits"] for each in rounds], 2
            ),
            "share_added_to_the_simulation": spread(slowdown, 2),
        }
    )


if __name__ == "__main__":
    main()
