"""Python in the page: a reader runs an exercise of the class `in-page` in their own browser."""
