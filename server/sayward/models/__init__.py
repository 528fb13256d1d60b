"""Fetching, converting and opening pretrained models."""
