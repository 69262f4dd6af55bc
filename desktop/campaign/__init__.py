"""Campaigns: sectors, fleets, money and crews, and the battles that they lead to. Nothing here does I/O."""
