"""The editor of rule tables."""
