import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import Settings, simulate
from core.experiment.crowd import Crowd, change
from core.learners import LEARNERS

PICKS = {0: 1, 3: 4, 4: 2, 17: 4, 999: 0}
ALONG = (np.arange(100_000) + 0.5) / 10_000


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_crowd_agrees_with_brute_force(learner):
    settings = Settings(n=12, sigma2=0.2, formula="sin(x)", learner=learner, seed=10**14, B=1000)
    run, crowd = simulate(settings), Crowd.of(settings, PICKS)
    fits = np.array([run.predict(student, ALONG[::5])[model] for student, model in PICKS.items()])
    misses = fits - np.sin(ALONG[::5])
    assert_allclose(crowd.curves(settings.span.to_unit(ALONG[::500])), fits[:, ::100], atol=1e-7)
    assert_allclose(crowd.errors.test, 0.2 + np.square(misses).mean(axis=1), rtol=5e-3)
    wanted = np.square(misses.mean(axis=0)).mean(), fits.var(axis=0).mean()
    assert_allclose(crowd.split(), wanted, rtol=5e-3)
    assert 0.2 + sum(crowd.split()) == pytest.approx(crowd.errors.test.mean())
    assert crowd.places.tolist() == (crowd.errors.test.argsort().argsort() + 1).tolist()


def test_equal_errors_share_a_place():
    assert Crowd.of(Settings(sigma2=0), {0: 2, 1: 3, 2: 0}).places.tolist() == [1, 1, 3]


@pytest.mark.parametrize(("count", "is_clear"), [(5, False), (6, True)])
def test_a_change_is_clear_only_past_the_sign_tests_bar(count, is_clear):
    """Five wins of five have p = 2/32, and six of six 2/64."""
    before = Crowd.of(Settings(), dict.fromkeys(range(count), 0) | {50: 2, 60: 2})
    after = Crowd.of(Settings(), dict.fromkeys([*range(count), 50, 70], 2))
    *counts, medians = change(before, after)
    both = simulate(Settings(B=51)).test[[*range(count), 50]]
    assert counts == [count, 0, 1, is_clear]
    assert_allclose(medians, np.median([[*both[:-1, 0], both[-1, 2]], both[:, 2]], axis=1))
