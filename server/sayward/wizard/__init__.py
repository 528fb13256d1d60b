"""`sayward wizard`: a person tells Sayward what a site's fields take."""
