"""Sheets, forms, counters and charts on paper. Lengths are in millimetres."""
