"""Tiled's XML, read straight into the shape of its JSON."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from desktop.exchange.codec import Json, Malformed
from desktop.exchange.tiled.limits import DEEPEST_NESTING, MOST_ELEMENTS
from desktop.exchange.tiled.node import LINE, Node

LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
# The list that each repeated element joins.
_LISTS = dict.fromkeys(LAYER_TYPES, "layers") | {
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
    "property": "properties",
    "chunk": "chunks",
    "frame": "animation",
    "terrain": "terrains",
    "wangset": "wangsets",
    "wangcolor": "colors",
    "wangtile": "wangtiles",
}
# Elements that only wrap a list.
_WRAPPERS = ("properties", "animation", "terraintypes", "wangsets")
_IMAGE_FIELDS = {"source": "image", "trans": "transparentcolor", "data": "imagedata"}


@dataclass
class _Element:
    tag: str
    fields: dict[str, Json]
    text: list[str] = field(default_factory=list)


class _Reader:
    def __init__(self) -> None:
        self.open = [_Element("", {})]
        self.root: dict[str, Json] = {}
        self.count = 0
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartDoctypeDeclHandler = self.doctype
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = lambda text: self.open[-1].text.append(text)

    def fault(self, cause: str) -> Malformed:
        return Malformed(f"line {self.parser.CurrentLineNumber}: {cause}")

    def doctype(self, name: str, system: str | None, public: str | None, has_declarations: bool) -> None:
        # Old maps name an outside DTD, which expat never fetches. Without declarations there is nothing to expand.
        if has_declarations:
            raise self.fault("its DOCTYPE declares entities or other markup, which is not allowed")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.count += not (tag == "tile" and self.open[-1].tag in ("data", "chunk"))
        if self.count > MOST_ELEMENTS:
            raise self.fault(f"it is over the limit of {MOST_ELEMENTS:,} elements")
        if len(self.open) > DEEPEST_NESTING:
            raise self.fault(f"it is nested deeper than the limit of {DEEPEST_NESTING}")
        self.open.append(_Element(tag, {**attributes, LINE: self.parser.CurrentLineNumber}))

    def end(self, tag: str) -> None:
        element = self.open.pop()
        parent, fields, text = self.open[-1], element.fields, "".join(element.text)
        if not parent.tag:
            self.root = {**fields, "type": tag}
        elif tag == "tile" and parent.tag in ("data", "chunk"):
            parent.text.append(fields.get("gid", "0") + ",")
        elif tag in _LISTS:
            self.add_to_list(parent, tag, fields, text)
        elif tag in _WRAPPERS:
            parent.fields |= {key: value for key, value in fields.items() if isinstance(value, list)}
        elif tag == "data":
            parent.fields |= {key: fields[key] for key in ("encoding", "compression", "chunks") if key in fields}
            parent.fields["data"] = text
        elif tag == "image":
            parent.fields |= {name: fields[key] for key, name in _IMAGE_FIELDS.items() if key in fields}
        elif tag in ("polygon", "polyline"):
            pairs = (point.partition(",") for point in fields.get("points", "").split(None, MOST_ELEMENTS))
            parent.fields[tag] = [{"x": x, "y": y, LINE: fields[LINE]} for x, _, y in pairs]
            self.count += len(parent.fields[tag])
        elif tag in ("ellipse", "point"):
            parent.fields[tag] = True
        elif tag in ("text", "tileoffset"):
            parent.fields[tag] = {**fields, "text": text}

    def add_to_list(self, parent: _Element, tag: str, fields: dict[str, Json], text: str) -> None:
        if tag in LAYER_TYPES:
            fields["type"] = LAYER_TYPES[tag]
        elif tag == "chunk":
            fields["data"] = text
        elif tag == "property" and fields.get("type") not in ("class", "list"):
            fields.setdefault("value", text)
        if parent.tag == "template":
            parent.fields[tag] = fields
        elif isinstance(items := parent.fields.setdefault(_LISTS[tag], []), list):
            items.append(fields)
        else:
            raise self.fault(f"<{parent.tag}> has no attribute “{_LISTS[tag]}”")


def parse_xml(text: str) -> Node:
    reader = _Reader()
    # The text is already decoded, and a declaration would forbid blank lines before itself.
    body = re.sub(r"\A(\s*)<\?xml\s[^>\n]*>", r"\1", text)
    try:
        reader.parser.Parse(body, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise Malformed(f"line {error.lineno}, column {error.offset + 1}: not valid XML ({cause})") from None
    return Node(reader.root)
