"""`sayward doctor`: tries each link from the microphone to the page."""
