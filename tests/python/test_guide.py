"""The examples of docs/python.md and the README do what they show."""

import doctest
import re
import shutil

import pytest
from conftest import REPO


@pytest.mark.filterwarnings("ignore::croupier.RejectedRows")
@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_examples(page, spark):
    shutil.copytree(REPO / "inputs", "inputs")
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", (REPO / page).read_text(), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(text, {"spark": spark}, page, page, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert outcome.attempted > 0 and outcome.failed == 0
