"""From the downloaded submissions to marks, feedback and the gradebook."""
