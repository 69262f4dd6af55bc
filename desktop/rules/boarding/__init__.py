"""Personal combat on deck plans."""
