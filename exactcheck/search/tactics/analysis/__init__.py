"""Real functions, by enclosures, slopes, limits and expansions. A tactic here sees its goal as a `view`."""
