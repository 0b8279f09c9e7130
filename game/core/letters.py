"""Cutting text between letters as a reader sees them, so that none loses its marks or joiners."""


def letters(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    import regex  # Only other text pays for the import.

    # Thai and Lao write some vowels before their consonant.
    return list(regex.findall(r"\p{Logical_Order_Exception}?\X", text))


def shortened(text: str, most: int) -> str:
    """To so many letters, of which the last is an ellipsis."""
    if len(text) <= most or len(parts := letters(text)) <= most:
        return text
    return "".join(parts[: most - 1]) + "…"
