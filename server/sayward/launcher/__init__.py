"""Holds the browser, and keeps a server running as a child. Only `child` imports the models or the web server."""
