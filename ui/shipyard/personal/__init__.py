"""The editor of characters, their weapons and their armour."""
