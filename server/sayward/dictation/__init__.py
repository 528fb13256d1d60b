"""Text as it is dictated and edited."""
