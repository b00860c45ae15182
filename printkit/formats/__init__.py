"""One parser for each input format. Parsed values carry their source location."""
