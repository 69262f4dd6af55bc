"""A map in the shape of Tiled's JSON, written as its XML."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from desktop.exchange.codec import Json
from desktop.exchange.tiled.xml_reader import LAYER_TYPES

_LAYER_TAGS = {kind: tag for tag, kind in LAYER_TYPES.items()}
_CHILD_TAGS = {"tilesets": "tileset", "tiles": "tile", "objects": "object"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_xml(document: dict[str, Json]) -> str:
    root = _element("map", document)
    indent(root, " ")
    # A bare carriage return would be read back as a line feed.
    body = _NOT_IN_XML.sub("\ufffd", tostring(root, encoding="unicode")).replace("\r", "&#13;")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _element(tag: str, given: dict[str, Json]) -> Element:
    element, fields = Element(tag), dict(given)
    if tag == "map" or tag in LAYER_TYPES:
        del fields["type"]
    if properties := fields.pop("properties", None):
        holder = SubElement(element, "properties")
        for each in properties:
            value = each["value"]
            SubElement(holder, "property", each, value=str(value).lower() if isinstance(value, bool) else str(value))
    if "image" in fields:
        width, height = str(fields.pop("imagewidth")), str(fields.pop("imageheight"))
        SubElement(element, "image", source=fields.pop("image"), width=width, height=height)
    if "data" in fields:
        data = SubElement(element, "data", encoding=fields.pop("encoding"), compression=fields.pop("compression"))
        data.text = fields.pop("data")
    if text := fields.pop("text", None):
        SubElement(element, "text", {key: value for key, value in text.items() if key != "text"}).text = text["text"]
    for key, value in fields.items():
        if isinstance(value, list):
            element.extend(_element(_CHILD_TAGS.get(key) or _LAYER_TAGS[item["type"]], item) for item in value)
        else:
            element.set(key, str(int(value) if isinstance(value, bool) else value))
    return element
