"""From a document to its controls, names and text."""
