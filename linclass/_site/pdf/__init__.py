"""The printable edition: `manuscript` joins the built site's pages, and `printing` prints them."""
