"""Any accepted settings, with the extremes over-represented."""

from hypothesis import reject
from hypothesis import strategies as st

from core import Settings
from core.learners import LEARNERS

FORMULAS = ["sin(x)", "abs(x-5)", "10*(x>5)", "x^2 - 8x + 20", "1/(1+x^2)", "sqrt(abs(x))", "3"]
RANGES = [(0, 10), (-1, 1), (1990, 2020), (-1e9, 1e9), (999_999_999, 1e9), (0, 1e-9)]


@st.composite
def any_settings(draw):
    n = draw(st.sampled_from([2, 3, 5, 16, 21, 25]) | st.integers(2, 120))
    x_min, x_max = draw(st.sampled_from(RANGES))
    sizes = st.sampled_from([0, 1e12, -1e12, 1e-200]) | st.floats(-100, 100)
    try:
        return Settings(
            n=n,
            max_degree=min(n - 1, draw(st.integers(0, 20))),
            sigma2=draw(st.sampled_from([0, 1e-300, 1e-12, 25, 1e12]) | st.floats(0, 100)),
            B=draw(st.integers(1, 40)),
            seed=draw(st.integers(0, 10**15)),
            coefficients=draw(st.lists(sizes, min_size=1, max_size=11)),
            formula=draw(st.none() | st.sampled_from(FORMULAS)),
            x_min=x_min,
            x_max=x_max,
            design=draw(st.sampled_from(["random", "grid"])),
            learner=draw(st.sampled_from(list(LEARNERS))),
        )
    except ValueError:
        reject()
