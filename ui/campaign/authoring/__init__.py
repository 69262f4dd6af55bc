"""Making campaigns, and starting them."""
