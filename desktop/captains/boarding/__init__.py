"""The computer player for boarding actions."""
