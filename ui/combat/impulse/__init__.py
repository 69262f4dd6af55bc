"""The parts of the combat window that belong to impulse battles."""
