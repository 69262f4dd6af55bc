"""The shipyard: a browser for the designs of every rule set, and a designer for each."""
