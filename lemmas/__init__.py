"""The sources of the library of lemmas, one TOML file to a subject, and the tool that makes their certificates."""
