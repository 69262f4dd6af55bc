"""All that Hexwake does, with no widget."""
