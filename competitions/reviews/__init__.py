"""From a submitted application to its final score."""
