"""Ship sheets and energy forms on screen."""
