"""The combat window's panels for the three-phase power rules."""
