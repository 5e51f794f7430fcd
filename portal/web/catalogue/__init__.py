"""The public catalogue: GPU models, the converter and the clusters."""
