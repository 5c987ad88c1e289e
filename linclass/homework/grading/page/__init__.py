"""The marking page: a server for this computer alone, and in `static/` what the browser runs."""
