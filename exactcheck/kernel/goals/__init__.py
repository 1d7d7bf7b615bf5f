"""Goals: how a statement sets them, what their facts give, and the steps of evidence that act on them."""
