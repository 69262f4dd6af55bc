"""A battle in play at this computer, stored order by order."""
