"""From one sentence to the several steps that it takes."""
