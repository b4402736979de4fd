"""The first stage: from tokens to items, and from a display's items to chains of links."""
