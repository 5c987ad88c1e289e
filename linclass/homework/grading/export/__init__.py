"""From the grading folder back to Canvas or Moodle: the marks, and the feedback."""
