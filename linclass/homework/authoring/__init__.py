"""From a master notebook to the files that are handed out."""
