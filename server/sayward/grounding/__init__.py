"""From a phrase to the control that it means."""
