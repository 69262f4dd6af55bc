"""A map's layers from the bottom up, each with what it inherits from its groups."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from desktop.exchange.tiled import limits
from desktop.exchange.tiled.node import Node
from desktop.exchange.tiled.objects import Shape, Shapes
from desktop.exchange.tiled.tile_data import Placed, TileData
from desktop.exchange.tiled.vocabulary import ALTITUDE, HIGHEST, LOWEST
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.grid import Point

# The lowest level and the highest.
Span = tuple[int, int]


@dataclass(frozen=True)
class Layer:
    node: Node
    offset: Point = (0, 0)
    visible: bool = True
    # What red, green, blue and alpha are multiplied by: tint and opacity together.
    tint: tuple[float, ...] = (1, 1, 1, 1)
    span: Span | None = None
    classes: tuple[str, ...] = ()
    tiles: Placed = field(default_factory=Placed)
    shapes: tuple[Shape, ...] = ()


def span_of(node: Node) -> Span | None:
    def level(key: str, default: int) -> int:
        return node.properties.whole(key, default, -HIGHEST_LEVEL, HIGHEST_LEVEL)

    if node.properties.has(ALTITUDE):
        return level(ALTITUDE, 0), level(ALTITUDE, 0)
    if not (node.properties.has(LOWEST) or node.properties.has(HIGHEST)):
        return None
    low, high = level(LOWEST, -HIGHEST_LEVEL), level(HIGHEST, HIGHEST_LEVEL)
    if low > high:
        raise node.properties.fault(LOWEST, f"{low} is above the {HIGHEST}, {high}")
    return low, high


def read_layers(root: Node, shapes: Shapes) -> list[Layer]:
    data, layers = TileData(), []
    for layer in list(_flattened(Layer(root), limits.Allowance(limits.MOST_LAYERS, "layers"))):
        if layer.node.text("type") == "tilelayer":
            layer = replace(layer, tiles=data.read(layer.node, root))
        elif layer.node.text("type") == "objectgroup":
            layer = replace(layer, shapes=tuple(shapes.read(layer.node, layer.offset)))
        layers.append(layer)
    return layers


def _flattened(group: Layer, count: limits.Allowance) -> Iterator[Layer]:
    for node in group.node.children("layers"):
        count.spend(1, node.place)
        kind = node.choice("type", "", "tilelayer", "objectgroup", "imagelayer", "group")
        if not kind:
            raise node.fault("type", "it is missing")
        red, green, blue, alpha = node.colour("tintcolor") or (255, 255, 255, 255)
        own = red, green, blue, alpha * min(max(node.number("opacity", 1), 0), 1)
        # Before Tiled 0.15 an image layer was placed by x and y.
        x, y = (node.number("offset" + axis, node.number(axis) if kind == "imagelayer" else 0) for axis in "xy")
        layer = Layer(
            node,
            (group.offset[0] + x, group.offset[1] + y),
            group.visible and node.flag("visible", True),
            tuple(outer * inner / 255 for outer, inner in zip(group.tint, own, strict=True)),
            span_of(node) or group.span,
            node.classes + group.classes,
        )
        if kind == "group":
            yield from _flattened(layer, count)
        else:
            yield layer
