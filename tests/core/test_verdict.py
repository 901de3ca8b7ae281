from types import SimpleNamespace

import numpy as np
import pytest

from core.experiment.verdict import judge, larger_fault


def true_values(bias2, variance, se=0.0, correlation=0.0):
    bias2, variance = np.array(bias2, float), np.array(variance, float)
    se = se * np.ones(len(bias2))
    covariance = np.outer(se, se) * np.where(np.eye(len(se)), 1, correlation)
    return SimpleNamespace(
        test=bias2 + variance,
        train=bias2,
        bias2=bias2,
        variance=variance,
        test_covariance=covariance,
        bias2_se=se,
        variance_se=se,
    )


def test_the_verdict_prefers_the_simplest_of_equals():
    verdict = judge(true_values([9, 4, 0, 0, 0, 0], [0, 0, 0, 0, 1, np.inf]))
    assert verdict == (2, [], [3], [0, 1], [4, 5], False) and verdict.winner == 2


def test_a_simpler_model_can_overfit_when_errors_fall_twice():
    verdict = judge(true_values([9, 2, 0, 1], [0, 1, np.inf, 1]))
    assert (verdict.winner, verdict.underfit, verdict.overfit) == (3, [0, 1], [2])


@pytest.mark.parametrize(("correlation", "winner"), [(0, None), (0.999, 0)])
def test_a_winner_must_beat_the_uncertainty_of_the_paired_difference(correlation, winner):
    assert judge(true_values([5, 5], [5, 5.2], se=0.1, correlation=correlation)).winner == winner


def test_a_wild_value_loses_however_uncertain_it_is():
    assert judge(true_values([1, 0], [1, 1e9], se=np.array([0, 1e9]))).winner == 0


def test_the_larger_fault_is_named_only_when_it_is_clear():
    true = true_values([9, 5, 1], [1, 5.1, 9], se=0.1)
    assert [larger_fault(true, model) for model in range(3)] == ["bias2", None, "variance"]
