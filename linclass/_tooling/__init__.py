"""What the commands share: their arguments, this installation, and care with the user's files."""
