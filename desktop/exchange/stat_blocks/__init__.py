"""D6 ships as fans type them."""

from desktop.exchange.stat_blocks.reader import NoShips, read_stat_block_file, read_stat_blocks
from desktop.exchange.stat_blocks.reading import Line, Message, Reading, Ship, Use

__all__ = ["Line", "Message", "NoShips", "Reading", "Ship", "Use", "read_stat_block_file", "read_stat_blocks"]
