"""The root of every error that is meant to be read by a player."""


class Refusal(Exception):
    """Something was refused and nothing changed. The message names the cause."""
