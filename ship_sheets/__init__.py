"""What a ship is: its design, its damage and the layout of its sheet."""
