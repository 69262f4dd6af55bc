"""The referee loop that every rule set shares."""
