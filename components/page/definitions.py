"""The definitions, typeset in MathML, which browsers draw by themselves."""

import htpy as h
from markupsafe import Markup

from ..drawing.markup import Content, join


def _hat(inner: str) -> str:
    return f'<mover accent="true"><mi>f</mi><mo stretchy="false">^</mo></mover>{_of(inner)}'


def _of(inner: str) -> str:
    return f'<mo stretchy="false">(</mo>{inner}<mo stretchy="false">)</mo>'


def _squared(inner: str) -> str:
    return f"<msup><mrow><mo>(</mo>{inner}<mo>)</mo></mrow><mn>2</mn></msup>"


X, MINUS, PLUS = "<mi>X</mi>", "<mo>−</mo>", "<mo>+</mo>"
X_I, Y_I = "<msub><mi>x</mi><mi>i</mi></msub>", "<msub><mi>y</mi><mi>i</mi></msub>"
NOISE = "<msup><mi>σ</mi><mn>2</mn></msup>"
MEAN = "<mfrac><mn>1</mn><mi>n</mi></mfrac><msub><mo>∑</mo><mi>i</mi></msub>"
EXPECT = '<mi mathvariant="normal">E</mi><mspace width="0.2em"></mspace>'
OVER_X = '<msub><mi mathvariant="normal">E</mi><mi>X</mi></msub><mspace width="0.2em"></mspace>'
F_OF_X = f"<mi>f</mi>{_of(X)}"

TERMS = [
    (
        "Training error",
        "train",
        "How close is the fit to the points it was fitted on?",
        MEAN + _squared(Y_I + MINUS + _hat(X_I)),
    ),
    (
        "In-sample error",
        "in-sample",
        "How would it do on fresh y at the same x?",
        NOISE + PLUS + MEAN + _squared(f"<mi>f</mi>{_of(X_I)}{MINUS}{_hat(X_I)}"),
    ),
    (
        "Test error",
        "test",
        "How would it do on a fresh x and y?",
        NOISE + PLUS + OVER_X + _squared(F_OF_X + MINUS + _hat(X)),
    ),
    (
        "Bias²",
        "bias",
        "How far is the mean of all possible fits from f?",
        OVER_X + _squared(F_OF_X + MINUS + EXPECT + _hat(X)),
    ),
    (
        "Variance",
        "variance",
        "How far do the fits scatter around their own mean?",
        OVER_X + EXPECT + _squared(_hat(X) + MINUS + EXPECT + _hat(X)),
    ),
]

GLOSSARY = {
    "df": (
        "The effective number of parameters: degree + 1 for a polynomial, and n/k for k "
        "neighbours. A tree has more than its leaves, because it also searches for its cuts."
    ),
    "±": "Two standard errors of a true value, shown where it touches the first three digits.",
    "Optimism": "How far training error falls below in-sample error, on average.",
    "Ridge, λ": "A polynomial whose coefficients pay a penalty λ for their size.",
    "Lasso": "The same with a penalty on their absolute size, which sets some to exactly 0.",
    "Least norm": "Of the polynomials through every point, that with the smallest coefficients.",
    "Spline": "The curve that best trades closeness to the points against bending.",
    "LOESS": "At each x, a line fitted to the k nearest points, with the nearer counting more.",
    "Bagging": "The mean of 20 trees, each grown on points drawn with replacement.",
    "Boosting": "Each round adds a tenth of the one-cut tree that best fits what is left.",
    "Test set": "Score the fit on fresh points that it has never seen.",
    "Hold-out": "Fit to part of the data, and score on the rest.",
    "K-fold": "Hold out each of K parts in turn. Leave-one-out (LOO) holds out each point.",
    "1-SE rule": "Take the simplest model within one standard error of the best K-fold score.",
    "Bootstrap": (
        "Refit to points drawn with replacement, and score on those not drawn. That is too "
        "gloomy, so .632 and .632+ blend in the training error."
    ),
    "GCV, Cp, AIC, BIC": "Training error, raised according to df. BIC usually raises it most.",
}


def definitions() -> Markup:
    entries: Content = [
        h.div[
            h.dt(class_=concept)[name],
            h.dd[question],
            h.dd(class_="formula")[h.math[Markup(formula)]],
        ]
        for name, concept, question, formula in TERMS
    ]
    return join(
        h.p["X is uniform on the range, and y is f(X) plus normal noise of variance σ²."],
        h.dl[entries],
        h.p[
            ["A number is ", h.b["this sample’s"], ", the ", h.b["average"]],
            [" of B samples, or the ", h.b["true"], " expectation over all possible samples."],
            " True test error is σ² + bias² + variance.",
            " Some books call the training error “in-sample”. Here the two differ.",
        ],
        h.dl(class_="glossary")[(h.div[h.dt[t], h.dd[text]] for t, text in GLOSSARY.items())],
    )
