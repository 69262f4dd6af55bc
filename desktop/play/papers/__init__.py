"""What goes on paper and into reports, worked out with no Qt."""
