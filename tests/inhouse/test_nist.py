import pytest

from harness.data.published import nist
from harness.inhouse import standard_errors
from tests.benchmarks.nist_digits import NAMES, correct_digits, with_inhouse


@pytest.mark.parametrize("name", NAMES)
def test_every_coefficient_has_13_certified_digits(data_folder, name):
    data = nist(data_folder, name)
    assert correct_digits(with_inhouse(data), data.coefficients) >= 13


@pytest.mark.parametrize("name", ["Norris", "Longley"])
def test_standard_errors_have_13_certified_digits(data_folder, name):
    data = nist(data_folder, name)
    assert correct_digits(standard_errors(data.X, data.y), data.standard_errors) >= 13
