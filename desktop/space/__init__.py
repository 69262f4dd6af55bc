"""Hexes, altitude, range, bearings and line of sight."""
