"""The `croupier` program."""

import os
import sys

from . import _core


def main() -> int:
    # A closed standard stream would give its number to the first file that is opened.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    return _core.main(["croupier", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
