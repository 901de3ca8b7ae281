"""A standard error matches the scatter of the estimate that it is given for."""

from types import SimpleNamespace

import numpy as np
from numpy.testing import assert_allclose

from core import Settings
from core.expectation.pointwise import _squared
from core.expectation.split import measure_parts
from core.expectation.trials import run_trials
from core.experiment.verdict import larger_fault
from core.sampling.importance import Batch
from core.sampling.streams import Stream
from core.sampling.weighted import Mean


def test_bias_and_spread_scatter_between_batches_as_much_as_they_say():
    problem = Settings(max_degree=1).problem
    rule = problem.family.exact_rule(problem.truth)

    def parts(number):
        batch = Batch(number, 256, Stream.IMPORTANCE)
        trials = run_trials(problem, batch, rule.nodes, with_errors=False)
        return measure_parts(trials, rule, problem.truth(rule.nodes), is_random=False)

    batches = [*map(parts, range(100))]
    for name in ("bias2", "spread"):  # of the line
        values, se = np.transpose([(b[name].value[1], b[name].se[1]) for b in batches])
        assert_allclose(np.mean(se**2) ** 0.5, values.std(), rtol=0.2)


def test_the_square_of_an_estimated_bias_is_unbiased_and_knows_its_scatter():
    estimates = np.random.default_rng(0).normal(10, 2, 100_000)
    squares = _squared(Mean(estimates, np.full(100_000, 4.0)))
    assert_allclose(squares.value.mean(), 100, rtol=0.005)
    assert_allclose(squares.variance.mean(), squares.value.var(), rtol=0.02)


def test_a_fault_that_is_larger_only_within_its_own_uncertainty_is_not_named():
    true = SimpleNamespace(bias2=[6, 5], variance=[5, 6], bias2_se=[1, 0], variance_se=[0, 1])
    assert [larger_fault(true, model) for model in (0, 1)] == [None, None]
