"""`python -m symbounds` is the command line."""

from symbounds.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
