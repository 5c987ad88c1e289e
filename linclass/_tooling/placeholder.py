"""What stands where a written answer goes. The homework puts it in, and the PDF leaves it out."""

PLACEHOLDER = "_Type your answer here, replacing this text._"
