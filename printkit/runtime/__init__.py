"""File access, dependency tracking, caches, worker processes and the build session."""
