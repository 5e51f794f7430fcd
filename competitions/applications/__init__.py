"""Applications, their request lines, and conflicts of interest."""
