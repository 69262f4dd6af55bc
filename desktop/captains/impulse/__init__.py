"""The computer captain of impulse battles."""
