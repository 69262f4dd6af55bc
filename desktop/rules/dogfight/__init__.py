"""D6 miniatures rules on a free map."""
