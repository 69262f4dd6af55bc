"""Showing, comparing and designing ships and small craft for the impulse rules."""
