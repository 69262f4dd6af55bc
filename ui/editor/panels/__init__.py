"""The docked panels of the editor."""
