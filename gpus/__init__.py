"""The hardware catalogue and its RGU arithmetic."""
