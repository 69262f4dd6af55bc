"""The computer player for the chase rules."""
