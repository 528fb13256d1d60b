"""Browse the web by voice."""
