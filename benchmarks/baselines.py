"""The same errors by the usual routes, on the same random numbers."""

import numpy as np
from numpy.polynomial import legendre

from core import Settings
from core.arrays import Floats
from core.experiment.scheduling import set_blocks
from core.sampling.draws import BATCH


def draw_blocks(settings: Settings):
    """The sets that `simulate` draws, in the same blocks."""
    for part in set_blocks(settings.B, settings.problem.values_per_set):
        number, first = divmod(part.start, BATCH)
        if not first:
            batch = settings.sampler.batch(number, min(BATCH, settings.B - part.start))
        yield slice(part.start, part.stop), *batch.only(slice(first, first + len(part)))


def batched_qr(settings: Settings) -> Floats:
    """One QR in the Legendre basis gives every degree. It is blocked to fit the cache too."""
    degree, n, truth = settings.max_degree, settings.n, settings.problem.truth
    nodes, weights = legendre.leggauss(max(degree, len(settings.coefficients)) + 1)
    at_nodes, target = legendre.legvander(nodes, degree), truth(nodes)
    results = np.empty((3, settings.B, degree + 1))
    for sets, t, noise in draw_blocks(settings):
        signal = truth(t.T)
        both = np.stack([signal + noise.T, signal], axis=1)
        q, r = np.linalg.qr(legendre.legvander(t.T, degree))
        of_y, of_f = (both @ q).swapaxes(0, 1)
        squares = np.einsum("skn,skn->ks", both, both)[..., None]
        fits = np.cumsum((at_nodes @ np.linalg.inv(r)) * of_y[:, None], axis=2)
        results[0, sets] = (squares[0] - np.cumsum(of_y**2, axis=1)) / n
        results[1, sets] = (squares[1] + np.cumsum(of_y * (of_y - 2 * of_f), axis=1)) / n
        results[2, sets] = weights / 2 @ (fits - target[:, None]) ** 2
    results[1:] += settings.sigma2
    return results


def polyfit_loop(settings: Settings) -> Floats:
    nodes, weights = legendre.leggauss(max(settings.max_degree, len(settings.coefficients)) + 1)
    truth, results = settings.truth, np.empty((3, settings.B, settings.max_degree + 1))
    target = truth(nodes)
    for sets, ts, noises in draw_blocks(settings):
        for index, (t, f, noise) in enumerate(zip(ts.T, truth(ts).T, noises.T, strict=True)):
            for degree in range(settings.max_degree + 1):
                fit = np.polyfit(t, f + noise, degree)
                deviation = np.polyval(fit, t) - f
                results[:, sets.start + index, degree] = (
                    np.mean((deviation - noise) ** 2),
                    np.mean(deviation**2),
                    weights / 2 @ (np.polyval(fit, nodes) - target) ** 2,
                )
    results[1:] += settings.sigma2
    return results
