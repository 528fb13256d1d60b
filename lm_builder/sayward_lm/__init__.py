"""Language models and grammars for speech recognition. Nothing here knows about the server."""
