"""What the combat windows of the rule sets that fly on hexes have in common."""
