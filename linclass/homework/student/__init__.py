"""What a student's notebook calls: `begin`, `check` and `summary`."""
