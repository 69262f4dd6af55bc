"""Characters for boarding actions: who they are, what they carry and how they are hurt."""
