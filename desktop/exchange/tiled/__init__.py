"""Hex maps in the formats of the Tiled map editor, XML and JSON.

The reader is our own because pytiled-parser (2.2.9) cannot be held to limits: it unpacks layers whole, however large,
and opens every tileset and template that a map names, failing if one is missing.

XML is first put into the shape of Tiled's JSON, so that all the rest reads one form.
"""

from desktop.exchange.tiled.reader import TiledMap, read_tiled
from desktop.exchange.tiled.source import is_tiled
from desktop.exchange.tiled.vocabulary import TERRAIN_CHOICES
from desktop.exchange.tiled.writer import write_tiled

__all__ = ["TERRAIN_CHOICES", "TiledMap", "is_tiled", "read_tiled", "write_tiled"]
