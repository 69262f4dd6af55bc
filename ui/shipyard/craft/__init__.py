"""The shipyard's pages for D6 craft."""
