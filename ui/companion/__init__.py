"""The companion: sheets and no map, for a game with miniatures."""
