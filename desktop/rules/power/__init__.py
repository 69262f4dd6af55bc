"""Three-phase battles in the style of FASA's game: power is shared among movement, shields and weapons."""
