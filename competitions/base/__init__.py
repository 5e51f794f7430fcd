"""Small pieces that every app shares: refusals, amounts, number parsing and text."""
