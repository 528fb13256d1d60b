"""Finding, setting up and starting the browser."""
