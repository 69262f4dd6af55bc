"""One package a rule set."""
