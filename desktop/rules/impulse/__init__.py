"""Impulse battles in the style of Star Fleet Battles, with large-scale fighters and altitude."""
