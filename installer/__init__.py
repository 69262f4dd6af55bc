"""Running Hexwake from a clone, and building the app that needs no Python."""
