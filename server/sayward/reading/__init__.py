"""A page as it is read aloud."""
