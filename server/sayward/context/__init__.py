"""What matters on a page, chosen from its own words."""
