"""Scores data frames and files of poker and mahjong hands, and solves kakuro puzzles, on every core.

Each scoring command of the `croupier` program is a function, and the command's flags are its keywords.

>>> croupier.poker(["AsKsQsJs9s"])["category"].to_pylist()
['Flush']
"""

from importlib import import_module

from ._core import VERSION as __version__  # noqa: F401


def __getattr__(name):
    """Loads the public names on first use, so that the `croupier` command starts without pyarrow."""
    if name == "__all__" or not name.startswith("_"):
        public = import_module("._functions", __name__).PUBLIC
        globals().update(public, __all__=sorted(public))
    if name not in globals():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals()[name]


def __dir__():
    return __getattr__("__all__")
