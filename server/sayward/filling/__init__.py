"""From forms and words to the values that go into fields."""
