"""The website, its printed edition, and the students' edition of the notebooks."""
