"""The library: one SQLite file of designs, scenarios and battles."""
