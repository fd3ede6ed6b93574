"""The inn's floor plan, which the engine owns and describes to Wits."""

from collections.abc import Iterator

from wits.game import Game

Point = tuple[float, float]

PLAYER = "you"
DOOR_WIDTH = 1.6
ROOMS: dict[str, tuple[float, float, float, float]] = {  # x, y, width and depth.
    "yard": (0, 0, 20, 8),
    "taproom": (0, 8, 12, 8),
    "kitchen": (12, 8, 8, 8),
    "pantry": (20, 8, 4, 4),
    "cellar": (20, 12, 4, 4),
    "landing": (0, 16, 18, 3),
    "office": (0, 19, 4, 5),
    "guest_room": (4, 19, 7, 5),
    "attic": (11, 19, 7, 5),
}
DOORS = {
    ("taproom", "yard"): (9.0, 8.0),
    ("kitchen", "yard"): (15.0, 8.0),
    ("kitchen", "taproom"): (12.0, 11.0),
    ("pantry", "kitchen"): (20.0, 10.0),
    ("cellar", "kitchen"): (20.0, 13.5),
    ("landing", "taproom"): (10.0, 16.0),
    ("office", "landing"): (2.0, 19.0),
    ("guest_room", "landing"): (7.5, 19.0),
    ("attic", "landing"): (14.5, 19.0),
}
FURNITURE = {  # What the scenario has already, and only needs a spot.
    "well": ("yard", 3, 3),
    "bucket": ("yard", 5, 4),
    "table": ("taproom", 3, 13.5),
    "stove": ("kitchen", 14, 15),
    "oven": ("kitchen", 16, 15),
    "sink": ("kitchen", 18, 15.2),
    "barrel": ("cellar", 23, 15),
    "desk": ("office", 2, 23),
}


def describe(game: Game) -> None:
    for name, area in ROOMS.items():
        game.add_place(name, area)
    for sides, spot in DOORS.items():
        game.add_door(*sides, at=spot)
    for name, (room, *at) in FURNITURE.items():
        game.add_thing(name, room, at=at)
    game.add_thing("crate", "taproom", at=(1.5, 9.5), type="crate", size=0.9, color="brown")
    for number, spot in enumerate([(7, 10), (5, 11), (7.5, 14.5)], 1):
        keys = {"type": "bottle", "color": "green", "attributes": {"contents": "nothing"}}
        game.add_thing(f"bottle_{number}", "taproom", at=spot, **keys)
    game.add_character("nell", "taproom", at=(6.5, 12.5))
    game.add_character("scholar", "taproom", at=(6, 15))
    game.add_player(PLAYER, "taproom", at=(9, 9.5))


def room_at(x: float, y: float) -> str:
    holding = (n for n, (a, b, w, d) in ROOMS.items() if a <= x <= a + w and b <= y <= b + d)
    return next(holding, "")


def walls() -> Iterator[tuple[Point, Point]]:
    """Each stretch between corners and doorways, from its lesser end."""
    for x, y, width, depth in ROOMS.values():
        corners = [(x, y), (x + width, y), (x, y + depth), (x + width, y + depth)]
        for start, end in ((0, 1), (2, 3), (0, 2), (1, 3)):
            first: Point = corners[start]
            last = corners[end]
            dx, dy = (DOOR_WIDTH / 2, 0.0) if first[1] == last[1] else (0.0, DOOR_WIDTH / 2)
            for a, b in sorted(DOORS.values()):
                if first[0] <= a <= last[0] and first[1] <= b <= last[1]:
                    yield first, (a - dx, b - dy)
                    first = (a + dx, b + dy)
            yield first, last


def door_faces_north(spot: Point) -> bool:
    return room_at(spot[0], spot[1] - 0.1) != room_at(spot[0], spot[1] + 0.1)
