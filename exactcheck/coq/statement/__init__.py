"""What a claim says, in Coq. It is read from the claim's text, and shares only the parser with the kernel."""
