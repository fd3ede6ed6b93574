"""How the inn looks: it is all prisms."""

import math
import zlib
from typing import Any

import level
from panda3d.core import (
    AmbientLight,
    DirectionalLight,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    GeomVertexWriter,
    Material,
    NodePath,
    TextNode,
)

Node = Any
Color = tuple[float, float, float]

WALL_HEIGHT, WALL_THICKNESS, FURNITURE_HEIGHT = 1.0, 0.2, 0.8
BEDS = ("cot", "guest bed")
COLORS: dict[str, Color] = {
    "you": (1.0, 0.85, 0.1),
    "green": (0.1, 0.65, 0.25),
    "brown": (0.55, 0.36, 0.18),
    "purple": (0.6, 0.25, 0.75),
    "black": (0.15, 0.15, 0.18),
    "fire": (1.0, 0.35, 0.05),
    **dict.fromkeys(BEDS, (0.75, 0.8, 0.9)),
    "mug": (0.95, 0.95, 0.95),
    "yard": (0.42, 0.58, 0.33),
    "floor": (0.72, 0.6, 0.45),
    "wall": (0.9, 0.87, 0.8),
    "skin": (0.95, 0.78, 0.62),
    **dict.fromkeys(("table", "desk", "door", "barrel"), (0.45, 0.28, 0.14)),
    **dict.fromkeys(("stove", "oven", "sink", "well"), (0.45, 0.47, 0.5)),
}


def color_of(*words: str) -> Color:
    """The first that has one, or else one drawn from the last."""
    red, green, blue, _ = (0.25 + b / 425 for b in zlib.crc32(words[-1].encode()).to_bytes(4))
    return next((COLORS[word] for word in words if word in COLORS), (red, green, blue))


def prism(parent: Node, size: tuple[float, float, float], color: Color, sides: int = 4) -> Node:
    """It stands on its origin."""
    data = GeomVertexData("prism", GeomVertexFormat.get_v3n3(), Geom.UH_static)
    vertices, normals = GeomVertexWriter(data, "vertex"), GeomVertexWriter(data, "normal")
    triangles = GeomTriangles(Geom.UH_static)
    angles = [2 * math.pi * (i + 0.5) / sides for i in range(sides + 1)]
    scale = 0.5 / math.cos(math.pi / sides)
    ring = [(size[0] * scale * math.cos(a), size[1] * scale * math.sin(a)) for a in angles]
    faces = [([(*corner, size[2]) for corner in ring[:-1]], (0.0, 0.0, 1.0))]
    for one, other, angle in zip(ring, ring[1:], angles, strict=False):
        out = angle + math.pi / sides
        corners = [(*one, 0.0), (*other, 0.0), (*other, size[2]), (*one, size[2])]
        faces.append((corners, (math.cos(out), math.sin(out), 0.0)))
    for corners, normal in faces:
        first = vertices.get_write_row()
        for corner in corners:
            vertices.add_data3(*corner)
            normals.add_data3(*normal)
        for i in range(1, len(corners) - 1):
            triangles.add_vertices(first, first + i, first + i + 1)
    geometry, node, paint = Geom(data), GeomNode("prism"), Material()
    geometry.add_primitive(triangles)
    node.add_geom(geometry)
    paint.set_diffuse((*color, 1))
    paint.set_ambient((*color, 1))
    shape = parent.attach_new_node(node)
    shape.set_material(paint)
    return shape


def caption(parent: Node, text: str, height: float) -> Node:
    words = TextNode("caption")
    words.set_text(text)
    words.set_align(TextNode.A_center)
    words.set_card_color(0, 0, 0, 0.55)
    words.set_card_as_margin(0.2, 0.2, 0, 0)
    sign = parent.attach_new_node(words)
    sign.set_z(height)
    sign.set_scale(0.42)
    sign.set_billboard_point_eye()
    sign.set_light_off()
    sign.set_depth_test(False)
    sign.set_bin("fixed", 0)
    return sign


def figure(name: str, color: str) -> Node:
    body = NodePath(name)
    prism(body, (0.5, 0.5, 1.2), color_of(color, name), 8)
    prism(body, (0.34, 0.34, 0.36), COLORS["skin"], 8).set_z(1.22)
    return body


def footprint(kind: str, size: float) -> tuple[float, float, float]:
    if kind == "door":
        return level.DOOR_WIDTH, WALL_THICKNESS, 1.8
    if size >= 0.8:
        return (0.8, 1.6, 0.4) if kind in BEDS else (size, min(size, 1.2), FURNITURE_HEIGHT)
    return 0.25, 0.25, 0.5 if kind == "bottle" else 0.25


def build_inn(scene: Node) -> None:
    for name, (x, y, width, depth) in level.ROOMS.items():
        floor = prism(scene, (width, depth, 0.1), color_of(name, "floor"))
        floor.set_pos(x + width / 2, y + depth / 2, -0.1)
    for (x, y), (far_x, far_y) in level.walls():
        size = (far_x - x + WALL_THICKNESS, far_y - y + WALL_THICKNESS, WALL_HEIGHT)
        prism(scene, size, COLORS["wall"]).set_pos((x + far_x) / 2, (y + far_y) / 2, 0)
    sky, sun = AmbientLight("sky"), DirectionalLight("sun")
    sky.set_color((0.5, 0.5, 0.55, 1))
    sun.set_color((0.65, 0.62, 0.55, 1))
    sun.set_direction((0.4, 0.5, -1))
    for light in (sky, sun):
        scene.set_light(scene.attach_new_node(light))
