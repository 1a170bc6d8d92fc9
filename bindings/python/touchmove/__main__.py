"""`python -m touchmove` is the `touchmove` command."""

from ._program import main

main()
