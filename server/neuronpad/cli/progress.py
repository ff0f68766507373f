"""A progress bar, for work that may take a while."""

from typing import NoReturn

from tqdm import tqdm


def progress_bar(title: str) -> "tqdm[NoReturn]":
    """It goes from 0 to 1, and shows only on a terminal, after a second."""
    layout = "{l_bar}{bar}| {remaining}"
    return tqdm(total=1, desc=title, delay=1, leave=False, disable=None, bar_format=layout)
