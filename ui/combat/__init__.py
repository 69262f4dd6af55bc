"""The combat window, which every rule set shares."""
