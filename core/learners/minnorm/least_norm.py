"""The polynomial of least norm among those that fit equally well."""

import numpy as np
from numpy.polynomial.legendre import legvander

from ...arrays import Floats, blocks, mean_square, without_rounding
from ...memo import lazy, memo
from ...truth import SeriesTruth, Truth
from ..contract import Errors
from ..linear import LinearLearner, Smoother
from ..polynomial.orthogonal import Basis

WILD = 1e6  # times the largest y: terms this large leave too few digits when they cancel


class LeastNorm(Smoother):
    """The least c with Mc = z is Mᵀ(RᵀR)⁻¹z, where Mᵀ = QR.

    M and z are the Legendre polynomials and y, expanded in each set's own orthogonal polynomials.
    Their values at the points would give the same c, but near the peak doubles cannot hold it.
    """

    def __init__(self, family: LinearLearner, t: Floats) -> None:
        super().__init__(family, t)
        self._degrees = [int(degree) for degree in family.values]
        self._rows = min(len(t), self._degrees[-1] + 1)
        self._basis = Basis(t, self._rows)
        defined, rows = self._basis.defined[: self._rows], np.arange(self._rows)[:, None]
        self._used = [defined & (rows <= degree) for degree in self._degrees]

    @lazy
    def _expansions(self) -> Floats:
        """Mᵀ: (sets, Legendre polynomials, rows)."""
        terms = np.zeros((self._degrees[-1] + 1, self._rows, self.t.shape[1]))
        terms[0, 0] = 1
        for k in range(self._degrees[-1]):
            np.multiply(self._basis.times_t(terms[k]), (2 * k + 1) / (k + 1), out=terms[k + 1])
            terms[k + 1] -= k / (k + 1) * terms[max(k - 1, 0)]
        terms *= self._used[-1]
        return np.ascontiguousarray(terms.transpose(2, 0, 1))

    @lazy
    def _triangles(self) -> Floats:
        """Each model's R, grown from the last one's: (rows, rows, models, sets)."""
        triangles, done = [np.zeros((self.t.shape[1], self._rows, self._rows))], 0
        for degree in self._degrees:
            stacked = np.concatenate([triangles[-1], self._expansions[:, done : degree + 1]], 1)
            triangles.append(np.asarray(np.linalg.qr(stacked, mode="r")))
            done = degree + 1
        every = np.ascontiguousarray(np.transpose(triangles[1:], (2, 3, 0, 1)))
        diagonal = np.arange(self._rows)
        every[diagonal, diagonal] += ~np.stack(self._used, axis=1)
        return every

    def _series(self, z: Floats) -> list[Floats]:
        """Each model's Legendre coefficients, (sets, terms)."""
        triangle, solved = self._triangles, z[: self._rows, None] * np.stack(self._used, axis=1)
        for j in range(self._rows):
            solved[j] /= triangle[j, j]
            solved[j + 1 :] -= triangle[j, j + 1 :] * solved[j]
        for j in reversed(range(self._rows)):
            solved[j] /= triangle[j, j]
            solved[:j] -= triangle[:j, j] * solved[j]
        return [
            (self._expansions[:, : degree + 1] @ solved[:, model].T[..., None])[..., 0]
            for model, degree in enumerate(self._degrees)
        ]

    def _curves(self, series: list[Floats], at: Floats) -> Floats:
        curves = np.empty((len(series), len(at), len(series[0])))
        for part in blocks(len(at), at.shape[1] * (self._degrees[-1] + 1)):
            values = legvander(at[part], self._degrees[-1])
            for curve, terms in zip(curves, series, strict=True):
                used = values[..., : terms.shape[1]]
                is_shared = at.shape[1] == 1
                curve[part] = used[:, 0] @ terms.T if is_shared else np.vecdot(used, terms)
        return curves

    def _expanded(self, truth: Truth) -> Floats:
        """A polynomial f is expanded exactly, or its rounding would be extrapolated like noise."""
        if not isinstance(truth, SeriesTruth):
            return self._basis.expand(truth(self.t))
        basis = self._basis if truth.degree <= self._rows else Basis(self.t, truth.degree)
        return basis.expand_series(truth.series)[: self._rows + 1]

    def _at_points(self, terms: Floats) -> Floats:
        return np.einsum("kns,mks->mns", terms[: self._rows], np.array(self._used, dtype=float))

    def predict(self, y: Floats, at: Floats) -> Floats:
        """A wild fit's Legendre terms cancel between the points, where it is tame. There it is
        found as the plain interpolant, plus what interpolation misses of each term.
        """
        z = self._basis.expand(y)
        series = self._series(z)
        curves, sizes = self._curves(series, at), [np.abs(terms).sum(axis=1) for terms in series]
        wild = [m for m, size in enumerate(sizes) if (size > WILD * np.abs(y).max(axis=0)).any()]
        if wild:
            degree = self._degrees[wild[-1]]
            for part in blocks(len(at), y.shape[1] * (degree + 1)):
                polynomials = self._basis.at(at[part])
                missed = self._missed(polynomials, at[part], degree)
                for model in wild:
                    plain = polynomials[:-1] * (z[:-1] * self._used[model])[:, None]
                    further = missed[: self._degrees[model] + 1] * series[model].T[:, None]
                    is_surer = np.abs(plain).sum(0) + np.abs(further).sum(0) < sizes[model]
                    np.copyto(curves[model, part], plain.sum(0) + further.sum(0), where=is_surer)
        return curves

    def _missed(self, polynomials: Floats, at: Floats, degree: int) -> Floats:
        """Each Legendre polynomial less its interpolant, which obey the same recurrence."""
        distinct, sets = self._used[-1].sum(axis=0), np.arange(self.t.shape[1])
        vanishing, tops = (
            polynomials[distinct, :, sets].T,
            self._expansions[sets, :, distinct - 1].T,
        )
        missed = np.zeros((degree + 1, *vanishing.shape))
        for k in range(distinct.min() - 1, degree):
            missed[k + 1] = (2 * k + 1) / (k + 1) * (at * missed[k] + tops[k] * vanishing)
            missed[k + 1] -= k / (k + 1) * missed[max(k - 1, 0)]
        return missed

    def bias(self, truth: Truth, at: Floats) -> Floats:
        return self._curves(self._series(self._expanded(truth)), at) - truth(at)

    def fitted(self, y: Floats) -> Floats:
        return self._at_points(self._basis.values * self._basis.expand(y)[:, None])

    def left_out(self, y: Floats) -> Floats:
        """(K⁻¹y)ᵢ / (K⁻¹)ᵢᵢ for the Gram matrix K. Its inverse is GᵀG, where Gy = R⁻ᵀz.

        Every model must pass through every point.
        """
        to_z = (self._basis.values[:-1] / self._basis.norms[:-1, None]).transpose(2, 0, 1)
        lower = self._triangles.transpose(2, 3, 1, 0)
        roots = np.repeat(to_z[None], len(lower), axis=0)
        for j in range(self._rows):
            roots[:, :, j] -= (lower[:, :, j, None, :j] @ roots[:, :, :j])[:, :, 0]
            roots[:, :, j] /= lower[:, :, j, j, None]
        roots /= np.abs(roots).max(axis=(2, 3), keepdims=True)  # or its squares could overflow
        applied = roots.mT @ (roots @ y.T[..., None])
        residuals = (applied[..., 0] / np.square(roots).sum(axis=2)).swapaxes(1, 2)
        # Near the peak its terms cancel too far, so those fits are made again without each point.
        is_wild = ~(np.abs(residuals).max(axis=1) <= WILD * np.abs(y).max(axis=0))
        for model in np.flatnonzero(is_wild.any(axis=1)):
            sets, alone = is_wild[model], self.family.having([self._degrees[model]])
            refitted = Smoother.left_out(LeastNorm(alone, self.t[:, sets]), y[:, sets])
            residuals[model][:, sets] = refitted[0]
        return residuals

    def leverage(self) -> Floats:
        return self._at_points(self._basis.weigh(self._basis.values))

    def df(self) -> Floats:
        return np.sum(self._used, axis=1, dtype=float)

    spread_df = df

    def gain(self, at: Floats) -> Floats:
        """Noise gives each of y's coefficients the variance 1/‖π‖², apart from the others."""
        norms, gains = self._basis.norms, []
        spreads = np.where(norms > 0, norms, np.inf) ** -0.5
        for index in range(self.t.shape[1]):  # only a grid asks for it, and that is one set
            alone = LeastNorm(self.family, self.t[:, [index]])
            z = np.diag(spreads[: self._rows, index])
            places = at[:, [min(index, at.shape[1] - 1)]]
            gains.append(np.square(self._curves(alone._series(z), places)).sum(axis=2))
        return np.stack(gains, axis=2)

    def errors(self, truth: Truth, noise: Floats | None) -> Errors:
        signal, z = truth(self.t), self._expanded(truth)
        y = signal if noise is None else signal + noise
        z = z if noise is None else z + self._basis.expand(noise)
        fitted, (wanted, floor) = self.fitted(y), _legendre_series(truth, self._degrees[-1])
        shares = 1 / (2 * np.arange(len(wanted)) + 1)
        test = [
            np.square(series - wanted[: d + 1]) @ shares[: d + 1]
            + np.square(wanted[d + 1 :]) @ shares[d + 1 :]
            for d, series in zip(self._degrees, self._series(z), strict=True)
        ]
        errors = mean_square(fitted - y), mean_square(fitted - signal), np.add(test, floor)
        return Errors(*without_rounding(np.array(errors), y))


@memo(megabytes=1, key=lambda truth, degree: (truth.token, degree))
def _legendre_series(truth: Truth, degree: int) -> tuple[Floats, float]:
    """f's coefficients, at least up to this degree, and the mean square of what they leave."""
    rule = truth.quadrature(degree)
    values = legvander(rule.nodes[:, 0], len(rule.nodes) - 1)
    return (rule.weights * rule.target[:, 0]) @ values * (
        2 * np.arange(len(values)) + 1
    ), rule.floor
