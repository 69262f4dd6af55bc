"""The text commands. They need no display, and load no Qt."""
