"""From a download to a stored submission for each student, with every file accounted for."""
