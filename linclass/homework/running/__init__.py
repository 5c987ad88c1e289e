"""Running one submitted notebook, in a process that can be killed."""
