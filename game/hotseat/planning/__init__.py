"""One player's planning: the draft of orders, and all that is worked out from it before it is committed."""
