"""W3C SRGS 1.0 grammars in their ABNF form, with SISR tags."""
