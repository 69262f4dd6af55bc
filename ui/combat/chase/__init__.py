"""The combat window under the chase rules: range tracks in place of a map."""
