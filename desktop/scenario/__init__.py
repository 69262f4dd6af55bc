"""Maps, forces, goals and rule tables."""
