"""How the bindings call scikit-learn."""

from contextlib import AbstractContextManager

from sklearn import config_context


def unchecked() -> AbstractContextManager[None]:
    """Skips the library's checks of its input, which the bindings have already made."""
    context: AbstractContextManager[None] = config_context(
        assume_finite=True, skip_parameter_validation=True
    )
    return context
