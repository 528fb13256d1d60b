"""The outer layer: sockets, clocks and threads."""
