"""The designer of ships for the power rules."""
