"""Independent answers to compare with."""

from sklearn.linear_model import LogisticRegression


def sklearn_logistic(strength=0.0, **options):
    """scikit-learn gives the penalty's strength as alpha from 1.10 on, and as 1 / C before."""
    if "alpha" in LogisticRegression().get_params():
        return LogisticRegression(alpha=strength, **options)
    return LogisticRegression(C=1 / strength if strength else float("inf"), **options)
