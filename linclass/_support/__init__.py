"""What the taught code needs and the book does not teach: checks, types, and progress lines."""
