"""What people enter, on the page or in marks.csv, and the totals that follow from it."""
