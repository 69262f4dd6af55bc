"""The impulse rules with sheets and no map: the bookkeeping for a game with miniatures."""
