"""`python -m linclass`, for where the `linclass` command is not on the path."""

from linclass.cli import main

if __name__ == "__main__":
    main()
