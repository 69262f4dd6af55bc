"""Computer players for the power rules."""
