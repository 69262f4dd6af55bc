"""The combat window's panels for a dogfight."""
