"""Seeded and typed-in dice."""
