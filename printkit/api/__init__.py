"""One function for each command. The public names are exported by `printkit`."""
