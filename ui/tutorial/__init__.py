"""The tutorial: short lessons in the combat window, with a coach."""
