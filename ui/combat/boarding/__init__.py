"""The combat window's panels for boarding actions."""
