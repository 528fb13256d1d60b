"""Export and import of all that a person has stored."""
