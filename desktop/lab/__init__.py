"""The balance lab: many battles between computer captains, and what they add up to."""
