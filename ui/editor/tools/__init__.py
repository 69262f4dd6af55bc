"""The tools of the editor, a class each."""
