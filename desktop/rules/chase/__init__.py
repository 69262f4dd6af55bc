"""First-edition D6 space combat: three range bands, and no map."""
