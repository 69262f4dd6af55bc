"""The address of a place in the manual."""

from typing import NamedTuple
from urllib.parse import quote, unquote

SCHEME = "manual:"
# Before a mark that is the id of a rule table.
TABLE = "@"


class Topic(NamedTuple):
    """A page of docs, a heading's anchor on it, and words from the paragraph or row that is meant.

    >>> Topic.read("rules#energy/Life support")
    Topic(page='rules', section='energy', mark='Life support')
    >>> str(Topic.read("rules#terrain/@mines")), str(Topic.read("lab"))
    ('rules#terrain/@mines', 'lab')
    """

    page: str
    section: str = ""
    mark: str = ""

    @classmethod
    def read(cls, address: str) -> "Topic":
        page, _, rest = address.partition("#")
        section, _, mark = rest.partition("/")
        return cls(page, section, mark)

    @classmethod
    def of_link(cls, link: str) -> "Topic | None":
        return cls.read(unquote(link.removeprefix(SCHEME))) if link.startswith(SCHEME) else None

    @property
    def link(self) -> str:
        return SCHEME + quote(str(self), safe="")

    def __str__(self) -> str:
        return self.page + f"#{self.section}" * bool(self.section or self.mark) + f"/{self.mark}" * bool(self.mark)
