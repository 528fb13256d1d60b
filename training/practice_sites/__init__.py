"""Generated sites of several pages, whose places are behind menus, tabs and other hidden steps."""
