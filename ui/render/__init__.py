"""Drawing with a QPainter, for screen, paper and image alike. No widgets."""
