"""What opens what on a page, and the graph that is learnt of each site."""
