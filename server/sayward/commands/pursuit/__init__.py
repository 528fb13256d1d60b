"""Carrying out an instruction of several steps."""
