"""The computer captain for dogfights."""
