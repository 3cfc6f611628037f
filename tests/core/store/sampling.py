import pytest


def parametrize_sampled(names, cases, one_in, **options):
    """Like `pytest.mark.parametrize`, but only one case in so many, counting from the last, runs outside CI."""
    cases = [case if isinstance(names, tuple) else (case,) for case in cases]
    marks = [pytest.mark.slow if later % one_in else () for later in reversed(range(len(cases)))]
    marked = [pytest.param(*case, marks=mark) for case, mark in zip(cases, marks, strict=True)]
    return pytest.mark.parametrize(names, marked, **options)
