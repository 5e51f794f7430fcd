"""Names and addresses as people type or paste them."""

import unicodedata


def one_line(text: str) -> str:
    """Single spaces, and no control characters."""
    visible = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return " ".join("".join(visible).split())
